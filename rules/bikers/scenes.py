"""Bikes as the map and the cards show them."""

from dataclasses import replace

from rules.bikers.actions import Ride
from rules.bikers.bikes import bike_of, drives, owners, owns_bike, passenger_of, rider_of
from rules.bikers.courses import Course, Plotter
from rules.bikers.preview import draft_of
from rules.bikers.riding import cannot_ride
from rules.bikers.tables import brake_rolls
from rules.classic import hooks
from rules.classic.battle import Battle
from rules.classic.codex import codex
from rules.classic.state import Fighter
from rules.core.scene import Mark, Ring, RouteMark, RoutePlan, Scene, Token, Vehicle


@hooks.MAP.add
def _draw(battle: Battle, drawing: hooks.Drawing) -> None:
    if riders := owners(battle):
        drawing.scene = _with_bikes(battle, riders, drawing.scene, drawing.selected)


def _with_bikes(battle: Battle, riders: list[Fighter], scene: Scene, selected: Fighter | None) -> Scene:
    tokens = {token.tag: token for token in scene.tokens}
    loose = []
    for rider in riders:
        bike, passenger = bike_of(rider), passenger_of(battle, rider)
        if bike.at:
            vehicle = Vehicle(bike.heading, bike.speed, "wrecked" if bike.condition == "out" else "riderless")
            marks: tuple[Mark, ...] = ("down",) if bike.condition == "down" else ()
            loose.append(
                Token(rider.tag, rider.name, rider.side, bike.at, None, marks=marks, vehicle=vehicle)
            )
        elif rider.present:
            token = tokens[rider.tag]
            damaged = bike.condition == "limping" and "wounded" not in token.marks
            tokens[rider.tag] = token._replace(
                facing=rider.facing,
                marks=(*token.marks, "wounded") if damaged else token.marks,
                selected=token.selected
                or bool(draft_of(rider))
                or (passenger is not None and passenger is selected),
                vehicle=Vehicle(rider.facing, bike.speed, "ridden", passenger.tag if passenger else ""),
            )
    scene = replace(scene, tokens=(*loose, *tokens.values()))
    for rider in riders:
        if battle.state.question and (ride := draft_of(rider)):
            return replace(scene, route=_plan(battle, ride, Plotter(battle, rider).plot(ride)), zoom=True)
    if selected and scene.pins and not cannot_ride(battle, selected):
        plotter = Plotter(battle, selected)
        reaches = {speed.label: plotter.reach(speed) for speed in plotter.speeds()}
        rings = (Ring("range", selected.at, reach, f'{name} {reach}"') for name, reach in reaches.items())
        return replace(scene, rings=(*scene.rings, *rings))
    return scene


def _plan(battle: Battle, ride: Ride, course: Course) -> RoutePlan:
    points, marks = (course.start, *(leg.to for leg in course.legs)), []
    for number, (at, skids) in enumerate(zip(points, course.skid_turns(), strict=True)):
        if number == len(course.legs) and ride.brake is not None:
            skids += brake_rolls(ride.speed, ride.brake)
        marks += [RouteMark("skid", at, skids)] if skids else []
    marks += [
        RouteMark("jump", at) for at, leg in zip(points, course.legs, strict=False) if leg.kind != "ride"
    ]
    marks += [RouteMark("strike", battle.fighter(ride.victim).at)] if ride.victim else []
    return RoutePlan(points, course.facing, tuple(marks))


@hooks.STATUS.add
def _status(battle: Battle, fighter: Fighter) -> str | None:
    if fighter.carried_by:
        return f"behind {rider_of(battle, fighter).name}"
    if not owns_bike(fighter):
        return None
    bike = bike_of(fighter)
    if drives(fighter):
        undeclared = not bike.speed and battle.own_turn(fighter) and not fighter.turn.moved
        speed = "" if undeclared else f" at {bike.speed.label}"
        return f"on a {'damaged ' * (bike.condition == 'limping')}bike{speed}"
    state = {"down": "down", "out": "wrecked"}.get(bike.condition, "loose" if bike.speed else "parked")
    return f"bike {state}{f' at {battle.square(bike.at)}' if bike.at else ''}"


@hooks.CARD.add
def _card(battle: Battle, fighter: Fighter) -> str | None:
    if not owns_bike(fighter):
        return None
    bike, kind = bike_of(fighter), codex(battle.state.house).types["bike"]
    return f"Bike: M{bike.m} T{bike.t}, {bike.wounds} of {kind.profile.w} wounds, save {kind.armour}+"
