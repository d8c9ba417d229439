"""Cruiser Clash: a few cruisers a side, scored by the damage done."""

from rules.core.engine import Scenario
from rules.core.house import House, figure
from rules.gothic.agenda import chore
from rules.gothic.battle import Battle
from rules.gothic.deployment import deploy_fleet
from rules.gothic.forces import Engagement, Vessel
from rules.gothic.missions import Mission, register
from rules.gothic.sky import OPEN_SPACE
from rules.gothic.state import Task, Zone

RULE = "gothic.cruiser-clash"
MOST_CRUISERS = 4
_ZONES = (Zone(45, 90, 90, 30, 0), Zone(45, 0, 90, 30, 180))


def barred(ship: Vessel, house: House) -> str | None:
    if ship.profile.type != "cruiser":
        return f"A Cruiser Clash is for cruisers only, and {ship.name} is not one."
    if 0 < (cap := figure(house, RULE, "dearest")) < ship.points:
        return f"{ship.name} is worth {ship.points} points, and this league's Cruiser Clash allows {cap:g}."
    return None


def _objection(engagement: Engagement) -> str | None:
    first, second = engagement.forces
    for ship in (*first.ships, *second.ships):
        if reason := barred(ship, engagement.house):
            return reason
    counts = len(first.ships), len(second.ships)
    if counts[0] != counts[1] or counts[0] > MOST_CRUISERS:
        return f"A Cruiser Clash takes equal fleets of 1 to {MOST_CRUISERS}, not {counts[0]} and {counts[1]}."
    return None


@chore("clash-zones")
def _roll_zones(battle: Battle, _task: Task) -> None:
    south = int(battle.dice.d6() > 3)
    battle.state.facts["south"] = str(south)
    battle.log(RULE, f"{battle.state.names[south]} comes from the south.")


@chore("clash-deploy")
def _deploy(battle: Battle, task: Task) -> None:
    deploy_fleet(battle, task.side, _ZONES[battle.state.facts["south"] != str(task.side)])


def _score(battle: Battle, side: int) -> int:
    enemies = [ship for ship in battle.state.ships.values() if ship.side != side and ship.capital]
    bonus = sum(3 if ship.lost else ship.crippled for ship in enemies)
    return battle.state.fleets[1 - side].damage_taken + bonus


_AIM = "Do more damage than you take in 8 turns. A cruiser crippled is worth 1 more, and one destroyed 3."
register(
    Mission(
        Scenario(
            id="cruiser-clash",
            name="Cruiser Clash",
            rule=RULE,
            roles=("Attacker", "Defender"),
            forces=("tyranids", "imperial"),
            aims=(_AIM, _AIM),
        ),
        points=(555, 555),
        steps=(
            Task("clash-zones"),
            Task("deploy-in-turn", subject="clash-deploy"),
            Task("roll-for-first-turn"),
        ),
        battlezones=(OPEN_SPACE,),
        rounds=8,
        objection=_objection,
        score=_score,
    )
)
