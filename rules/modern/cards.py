"""A battle in words: a fighter's state and card, a side's tally, and the headline."""

from rules.core.geometry import compass
from rules.core.names import counted, either
from rules.modern.armour import armour_of
from rules.modern.battle import Battle
from rules.modern.missions import mission_of
from rules.modern.nerve import casualties
from rules.modern.placing import GANG
from rules.modern.state import Fighter
from rules.modern.tactics import deck

_GONE = {"out": "out of action", "fled": "fled", "reserve": "in reserve"}


def headline(battle: Battle) -> str:
    state = battle.state
    if state.result:
        return state.result.text
    side, placing = state.names[state.active], state.placing
    stage = f"Round {state.turn}" if state.turn else "Setting up"
    if placing and placing.zone != GANG:
        return f"{stage}: {side} to place {battle.fighter(placing.models[0]).name}"
    if not state.turn or state.question:
        return f"{stage}: {side}"
    if state.activation:
        name = battle.fighter(state.activation.fighter).name
        return f"{stage}: {name} of {side} has {counted(state.activation.actions, 'action')} left"
    return f"{stage}: {side} to activate"


def status(battle: Battle, fighter: Fighter) -> str:
    if not fighter.present:
        hidden = fighter.role == "monster" and fighter.condition == "reserve"
        return "underground" if hidden else _GONE[fighter.condition]
    foes, activation = battle.foes(fighter), battle.activation_of(fighter)
    facts = [
        battle.square(fighter.at),
        {"pinned": "pinned", "down": "webbed" if fighter.webbed else "seriously injured"}.get(
            fighter.condition, ""
        ),
        "broken" * fighter.broken,
        "on fire" * fighter.burning,
        "blind" * fighter.blind,
        "concussed" * fighter.concussed,
        "disarmed" * fighter.disarmed,
        f"engaged with {either([foe.name for foe in foes], 'and')}" if foes else "",
        counted(fighter.flesh_wounds, "flesh wound") if fighter.flesh_wounds else "",
        f"{fighter.wounds} of {fighter.profile.w} wounds" if 0 < fighter.wounds < fighter.profile.w else "",
        "out of ammo" * any(each.dry for each in fighter.weapons),
        f"{counted(activation.actions, 'action')} left" if activation else "",
    ]
    return ", ".join(filter(None, facts))


def tally(battle: Battle, side: int) -> str:
    state, gang = battle.state, battle.gang(side)
    counts = {"up": sum(each.condition in ("standing", "pinned") for each in gang)}
    for condition, name in (("down", "down"), ("out", "out"), ("fled", "fled"), ("reserve", "in reserve")):
        counts[name] = sum(each.condition == condition for each in gang)
    if not state.turn and not counts["up"]:
        return counted(len(gang), "fighter")
    playing = state.turn and not state.result
    shaky = casualties(battle, side) > max(0, len(gang) - 6)
    ready = sum(each.ready for each in gang)
    parts = [
        ", ".join(f"{number} {name}" for name, number in counts.items() if number),
        f"{ready} Ready" if playing else "",
        mission_of(battle).progress(battle, side) if state.turn else "",
        "bottled" if state.camps[side].bottled else "",
        "may bottle" if playing and shaky and not state.camps[side].bottled else "",
    ]
    return "; ".join(filter(None, parts))


def card(battle: Battle, fighter: Fighter, viewer: int | None) -> list[str]:
    book, profile = battle.codex, fighter.profile
    if fighter.role not in ("fighter", "monster", "lair"):
        return [fighter.name, f"Now: {status(battle, fighter)}"]
    save = armour_of(battle, fighter).save
    who = f", {fighter.title} ({fighter.rank}) of {battle.state.names[fighter.side]}" if fighter.title else ""
    shown = " ".join(f"{short}{value}" for short, value in profile.written().items() if value != "-")
    facing = (
        f", facing {compass(fighter.facing)}" if fighter.condition == "standing" and fighter.title else ""
    )
    lines = [
        f"{fighter.name} ({fighter.tag}){who}",
        f"{shown}{f', save {save}+' if save else ''}",
        f"Now: {status(battle, fighter)}{facing}",
    ]
    for carried in fighter.weapons:
        state = " (spent)" if carried.spent else " (out of ammo)" if carried.dry else ""
        modes = "; ".join(mode.describe() for mode in carried.weapon.modes)
        lines.append(f"{carried.weapon.name.capitalize()}{state}: {modes}")
    held = [*(book.gear[each].name for each in fighter.gear), *(book.skills[s].name for s in fighter.skills)]
    lines += ["; ".join(each[0].upper() + each[1:] for each in held)] * bool(held)
    lines += [f"With no effect here: {', '.join(fighter.unknown)}"] * bool(fighter.unknown)
    if viewer == fighter.side and (cards := battle.state.camps[fighter.side].cards):
        lines.append(f"Your gang's unplayed tactics. {'. '.join(deck(battle)[each] for each in cards)}.")
    return lines
