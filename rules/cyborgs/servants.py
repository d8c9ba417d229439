"""The Beast and the Zombies on the board: programming, control ranges, and what the bot does for them."""

from contextlib import suppress
from dataclasses import replace

from rules.classic import hooks
from rules.classic.aftermath import settle
from rules.classic.aiming import unable
from rules.classic.battle import BASE, Battle, gap
from rules.classic.codex import codex
from rules.classic.deployment import places
from rules.classic.missions import step, then
from rules.classic.muster import learn
from rules.classic.routes import allowance, plan
from rules.classic.state import Fighter, SetupStep, Status
from rules.classic.travel import move_along, travel
from rules.classic.typed import toward
from rules.core.catalogue import catalogue
from rules.core.engine import Question
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from rules.core.scene import Ring
from rules.cyborgs.control import (
    CYBORG_RANGE,
    DOCTOR_RANGE,
    MINDLESS,
    PROGRAMMING,
    WITHOUT_MIND,
    Signal,
    beast_obeys,
    program,
    zombie_obeys,
)

UNDEAD = "cyborgs.undead"
RANGES = {"evil-doctor": DOCTOR_RANGE, "cyborg": CYBORG_RANGE}
_UNCONTROLLED = Status(label="out of control range", mark="no signal", acts=False)
_PLACES_TRIED = 60
_SKILLS = {"combat-skill": "combat-skills", "muscle-skill": "muscle-skills"}
_BEST_FIRST = ("step-aside", "parry", "combat-master", "iron-jaw", "crushing-blow", "body-slam")
"""The bot takes the first choice that it is offered."""


def needs_control(fighter: Fighter) -> bool:
    return fighter.has(MINDLESS) or (
        fighter.has(WITHOUT_MIND) and fighter.traits.get(PROGRAMMING) != "stable"
    )


def controllers(battle: Battle, side: int) -> list[Fighter]:
    return [each for each in battle.state.fighters if each.kind in RANGES and each.side == side and each.up]


def signal_at(battle: Battle, side: int, point: Point) -> Signal:
    found = controllers(battle, side)
    return Signal(
        *(min((gap(e.at, point) for e in found if e.kind == kind), default=None) for kind in RANGES)
    )


def _unprogrammed(battle: Battle, side: int) -> Fighter | None:
    return next(
        (each for each in battle.gang(side) if each.has(WITHOUT_MIND) and not each.has(PROGRAMMING)), None
    )


@hooks.SETUP.add
def _before_the_battle(battle: Battle) -> list[SetupStep]:
    return [SetupStep("cyborgs/programming", side) for side in (0, 1) if _unprogrammed(battle, side)]


@step("cyborgs/programming")
def _program(battle: Battle, side: int, answer: str | None) -> Question | None:
    house = battle.state.house
    traits = codex(house).traits
    if answer:
        beast = [each for each in battle.gang(side) if each.has(PROGRAMMING)][-1]
        learn(beast, answer, house)
        battle.log(PROGRAMMING, f"{beast.name} is programmed with {traits[answer].name}.")
        return None
    fresh = _unprogrammed(battle, side)
    if fresh is None:
        return None
    then(battle, SetupStep("cyborgs/programming", side))
    result = fresh.traits[PROGRAMMING] = program(battle, fresh.name, house)
    if result == "no-flesh-wounds":
        fresh.never["flesh-wounded"] = PROGRAMMING
    elif result == "jump":
        fresh.traits["classic.leap"] = ""
    table = codex(house).tables[_SKILLS[result]].rows.values() if result in _SKILLS else ()
    skills = [each for each in table if not (traits[each].only or fresh.has(traits[each].rule))]
    skills.sort(key=(*_BEST_FIRST, *table).index)
    if not skills:
        return None
    choices = {skill: catalogue()[traits[skill].rule].title for skill in skills}
    prompt = f"Which skill does {fresh.name} have for this battle?"
    return Question(side=side, rule=PROGRAMMING, topic="programming", prompt=prompt, choices=choices)


@hooks.PLACED.add
def _set_up_in_range(battle: Battle, placed: list[Fighter]) -> None:
    """When the bot sets a cult up, it brings in any servant that it left out of control range."""
    for servant in filter(needs_control, placed if len(placed) > 1 else ()):
        if not signal_at(battle, servant.side, servant.at).reaches:
            free = places(battle, servant, battle.state.placing[servant.id], _PLACES_TRIED)
            servant.at = next((at for at in free if signal_at(battle, servant.side, at).reaches), servant.at)


@hooks.TURN_OPENED.add
def _check_control(battle: Battle) -> None:
    side = battle.state.active
    servants = [each for each in battle.gang(side) if each.has(MINDLESS) or each.has(WITHOUT_MIND)]
    signals = {each.id: signal_at(battle, side, each.at) for each in servants}
    for servant in servants:
        rule, signal = MINDLESS if servant.has(MINDLESS) else WITHOUT_MIND, signals[servant.id]
        was_lost = servant.statuses.pop(rule, None)
        if not servant.up:
            continue
        if rule == MINDLESS:
            obeys = zombie_obeys(battle, servant.name, signal, fighting=bool(servant.foes))
        else:
            programmed = servant.traits.get(PROGRAMMING, "")
            obeys = bool(servant.foes) or beast_obeys(battle, servant.name, signal, programmed)
            if not obeys:
                _go_to_the_doctor(battle, servant)
        if not obeys and servant.present:
            servant.statuses[rule], servant.turn.faced = _UNCONTROLLED, True
        elif was_lost and signal.reaches:
            battle.log(rule, f"{servant.name} is back under control.")


def _go_to_the_doctor(battle: Battle, beast: Fighter) -> None:
    doctor = next((each for each in battle.friends(beast) if each.kind == "evil-doctor"), None)
    found = None
    if doctor and not unable(beast):
        with suppress(RefusalError):
            found = plan(
                battle, beast, toward(battle, beast, doctor, "walk", ""), "walk", allowance(beast, "walk")
            )
    if found is None:
        battle.log(WITHOUT_MIND, f"{beast.name} cannot get to the Doctor, and stands still.")
        return
    beast.turn.pace = "walk"
    travel(battle, move_along(beast, found, "walk", WITHOUT_MIND))
    settle(battle)


@hooks.NO_EXPERIENCE.add
def _past_learning(fighter: Fighter) -> str | None:
    return UNDEAD if fighter.has(UNDEAD) else None


@hooks.MAP.add
def _control_ranges(battle: Battle, drawing: hooks.Drawing) -> None:
    sides = sorted({each.side for each in battle.present() if needs_control(each)})
    rings = [
        Ring("control", e.at, RANGES[e.kind] + BASE) for side in sides for e in controllers(battle, side)
    ]
    if rings:
        drawing.scene = replace(drawing.scene, rings=(*drawing.scene.rings, *rings))
