"""Fleet Engagement: two formations, chosen in secret, decide how the fleets meet."""

from rules.core.engine import Option, Question, Scenario
from rules.gothic.actions import Place
from rules.gothic.agenda import chore, set_up_choice, step, then
from rules.gothic.battle import Battle, middle
from rules.gothic.deployment import centre_of, deploy, holds, offer, reserves
from rules.gothic.missions import Mission, register
from rules.gothic.sky import BATTLEZONES
from rules.gothic.state import Task, Zone

RULE = "gothic.fleet-engagement"
FORMATIONS = ("wedge", "sphere", "cross")
DIVISIONS = {
    "Aw": (Zone(60, 0, 60, 30, 180),),
    "Ag": (Zone(30, 90, 120, 30, 0), Zone(0, 0, 30, 120, 45), Zone(150, 0, 30, 120, 315)),
    "Bw": (Zone(67.5, 0, 45, 30, 90), Zone(0, 0, 67.5, 30, 90), Zone(112.5, 0, 67.5, 30, 90)),
    "Bg": (Zone(67.5, 90, 45, 30, 270), Zone(0, 90, 67.5, 30, 270), Zone(112.5, 90, 67.5, 30, 270)),
    "Cw": (Zone(60, 0, 60, 45, 180),),
    "Cg": (Zone(0, 0, 30, 120, 0), Zone(150, 0, 30, 120, 0)),
    "Dw": (Zone(45, 0, 90, 30, 180),),
    "Dg": (Zone(60, 90, 60, 30, 0), Zone(0, 90, 60, 30, 0), Zone(120, 90, 60, 30, 0)),
}
"""By map, and white or grey. The first is the one in which the bot puts its main body."""
_MEETINGS = {
    ("sphere", "wedge"): ("Ag", "Cg"),
    ("sphere", "cross"): ("Ag", "Dg"),
    ("wedge", "sphere"): ("Aw", "Cw"),
    ("wedge", "wedge"): ("Dg", "Dw"),
    ("cross", "sphere"): ("Aw", "Dw"),
}
_WORDS = {
    "Aw": "In one body, with the enemy on three sides",
    "Ag": "On three sides of the enemy",
    "Cw": "In one body, between two enemy wings",
    "Cg": "In two wings, on either side of the enemy",
    "Dw": "In one body, head-on to their line",
    "Dg": "In line abreast, head-on to the enemy",
}


@step("choose-formation")
def _choose_formation(battle: Battle, task: Task, answer: str | None) -> Question | None:
    state = battle.state
    if answer is None and state.by_hand[task.side]:
        return set_up_choice(
            task.side, RULE, "Pick your formation.", {each: each.capitalize() for each in FORMATIONS}
        )
    formation = state.facts[f"secret/{task.side}/formation"] = answer or battle.dice.pick(FORMATIONS)
    battle.log(RULE, f"Your formation is the {formation}.", private_to=task.side)
    return None


def _formations(battle: Battle, side: int) -> tuple[str, str]:
    facts = battle.state.facts
    return facts[f"secret/{side}/formation"], facts[f"secret/{1 - side}/formation"]


def _edges(battle: Battle) -> tuple[int, int]:
    """A point each for the fastest ship, the better commander and the most escorts."""
    fleets = [[ship for ship in battle.state.ships.values() if ship.side == side] for side in (0, 1)]
    first, second = (
        (
            max(ship.profile.speed for ship in ships),
            max((ship.leadership for ship in ships if ship.flagship), default=0),
            sum(not ship.capital for ship in ships),
        )
        for ships in fleets
    )
    pairs = list(zip(first, second, strict=True))
    return sum(a > b for a, b in pairs), sum(b > a for a, b in pairs)


@chore("meet")
def _meet(battle: Battle, _task: Task) -> None:
    names, formations = battle.state.names, _formations(battle, 0)
    battle.log(RULE, f"{names[0]} forms a {formations[0]}, and {names[1]} a {formations[1]}.", reveals=True)
    if formations in _MEETINGS:
        scores, edges = [0, 0], _edges(battle)
        while scores[0] == scores[1]:
            scores = [battle.dice.d6() + edge for edge in edges]
        told = [f"{names[side]} {scores[side]} (+{edges[side]} included)" for side in (0, 1)]
        battle.log(RULE, f"Roll-off for how they meet: {', '.join(told)}.")
        then(battle, Task("choose-map", int(scores[1] > scores[0])))
    else:
        battle.state.facts |= {"map/0": "Bw", "map/1": "Bg"}


@step("choose-map")
def _choose_map(battle: Battle, task: Task, answer: str | None) -> Question | None:
    if answer is None:
        choices = {each: _WORDS[each] for each in _MEETINGS[_formations(battle, task.side)]}
        return set_up_choice(task.side, RULE, "How do the fleets meet?", choices)
    other = answer[0] + ("g" if answer[1] == "w" else "w")
    battle.state.facts |= {f"map/{task.side}": answer, f"map/{1 - task.side}": other}
    return None


def _divisions(battle: Battle, side: int) -> tuple[Zone, ...]:
    return DIVISIONS[battle.state.facts[f"map/{side}"]]


@chore("engagement-deploy")
def _deploy(battle: Battle, task: Task) -> None:
    """The bot keeps its fleet together, and sends only its fastest escorts to the other divisions."""
    main, *wings = _divisions(battle, task.side)
    units = reserves(battle, task.side)
    fastest = sorted(
        units, key=lambda unit: (battle.roster(unit)[0].capital, -battle.roster(unit)[0].profile.speed)
    )
    sent = {unit.id: wing for unit, wing in zip(fastest[:-1], wings, strict=False)}
    for unit in units:
        zone = sent.get(unit.id, main)
        deploy(battle, unit, zone, centre_of(main) if zone.depth <= 30 else centre_of(zone))
    offer(battle, task.side, {unit.id: [main, *wings] for unit in units})


def _unready(battle: Battle, side: int) -> str | None:
    places = [middle(battle.members(unit)) for unit in battle.units(side)]
    divisions = _divisions(battle, side)
    manned = sum(any(holds(zone, at) for at in places) for zone in divisions)
    if manned < min(len(divisions), len(places)):
        return f"Each of your {len(divisions)} divisions needs at least one unit."
    return None


def _remedy(battle: Battle, side: int) -> Option | None:
    if not _unready(battle, side):
        return None
    held = {
        zone: [unit for unit in battle.units(side) if holds(zone, middle(battle.members(unit)))]
        for zone in _divisions(battle, side)
    }
    empty, spare = next(zone for zone in held if not held[zone]), max(held.values(), key=len)[-1]
    return Option(Place(spare.id, centre_of(empty)), "Fill the empty division", f"Sends {spare.name}")


_AIM = "Destroy or drive off the enemy fleet, and score more victory points."
register(
    Mission(
        Scenario(
            id="fleet-engagement",
            name="Fleet Engagement",
            rule=RULE,
            roles=("Attacker", "Defender"),
            forces=("tyranids", "imperial"),
            aims=(_AIM, _AIM),
        ),
        points=(1500, 1500),
        steps=(
            Task("choose-formation", 0),
            Task("choose-formation", 1),
            Task("meet"),
            Task("deploy-in-turn", subject="engagement-deploy"),
            Task("roll-for-first-turn"),
        ),
        battlezones=tuple(BATTLEZONES),
        unready=_unready,
        remedy=_remedy,
    )
)
