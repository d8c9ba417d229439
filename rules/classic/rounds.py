"""One round of hand-to-hand between two fighters: attack dice, parries, scores and hits."""

from dataclasses import dataclass, field

from rules.classic import hooks
from rules.classic.battle import Battle
from rules.classic.checks import Outcomes, explained, faces, hates, roll_over
from rules.classic.finishers import land_hits
from rules.classic.grips import Grip, blows, deal, grip_name, grip_of, wields
from rules.classic.injuries import stumble
from rules.classic.state import Fighter
from rules.core.events import Modifier
from rules.core.geometry import EPSILON
from rules.core.names import counted

_WORTH_REROLLING = 3
"""A fighter who hates his foe re-rolls when his best die is no higher."""
_PARRIED_FROM = {"high": 4, "always": 1, "never": 7}


@dataclass
class Corner:
    """One fighter's side of a round."""

    fighter: Fighter
    helpers: int
    """The friends who have already fought this opponent in this phase."""
    grip: Grip
    charged: bool
    parries: list[str] = field(default_factory=list)
    extra_dice: list[Modifier] = field(default_factory=list)
    dice: list[int] = field(default_factory=list)
    idle: bool = False
    """He rolls no dice."""
    one_die: bool = False


def fight_round(
    battle: Battle,
    first: Fighter,
    second: Fighter,
    helpers: tuple[int, int] = (0, 0),
    *,
    passing: bool = False,
) -> None:
    """In ``passing`` each rolls one die, and the first counts as charging and cannot parry."""
    if first.helpless or second.helpless:
        for attacker, victim in ((first, second), (second, first)):
            if attacker.alert:
                number = 1 if passing else attacker.attacks + attacker.frenzied * attacker.profile.a
                hits = counted(number, "automatic hit")
                rules = [rule for rule, status in victim.statuses.items() if status.helpless]
                battle.log(rules[0], f"{victim.name} cannot fight back: {attacker.name} scores {hits}.")
                deal(battle, blows(attacker, victim, number))
        return
    one, two = (
        Corner(each, count, grip_of(each), each.turn.pace == "charge" and battle.own_turn(each))
        for each, count in zip((first, second), helpers, strict=True)
    )
    pairs = ((one, two), (two, one))
    for own, other in pairs:
        own.one_die = passing
        _ready(battle, own, other)
    if passing:
        one.charged, one.parries = True, []
    _cancel_parries(battle, one, two)
    for own, other in pairs:
        _roll(battle, own, other)
    for own, other in pairs:
        _parry(battle, own, other)
    lead = _score(battle, one, two) - _score(battle, two, one)
    for own, other in pairs:
        if not passing and other.fighter.id not in own.fighter.fought:
            own.fighter.fought.append(other.fighter.id)
    _decide(battle, one, two, lead)
    for own, _ in pairs:
        hooks.AFTER_ROUND.all(battle, own.fighter, own.dice)


def _ready(battle: Battle, own: Corner, other: Corner) -> None:
    """Count his parries and his extra dice."""
    fighter, extra = own.fighter, own.extra_dice
    if "classic.stupidity" in fighter.statuses:
        outcomes = Outcomes("Fights.", "Rolls no dice.")
        what = f"{fighter.name} is stupefied, and may forget to fight"
        own.idle = not roll_over(battle, "classic.stupidity", what, 4, outcomes)
    if len(own.grip) > 1:
        extra.append(Modifier("classic.attack-dice", 1, "two weapons"))
    if fighter.has("classic.bionic-leg"):
        extra.append(Modifier("classic.bionic-leg", 1, "bionic leg"))
    if own.helpers:
        extra.append(Modifier("classic.multiple-combats", own.helpers, "outnumbering"))
    if fighter.frenzied:
        extra.append(Modifier("classic.frenzy", fighter.profile.a, "frenzy"))
    berserk = own.charged and fighter.has("classic.berserk-charge")
    if berserk:
        extra.append(Modifier("classic.berserk-charge", fighter.profile.a, "Berserk Charge"))
    if berserk or fighter.frenzied or own.idle or "parries" in fighter.never:
        return
    parries = ["classic.parry"] * wields(own.grip, "classic.parry") + hooks.PARRY.all(fighter)
    if fighter.has("classic.parry-skill") and len(parries) < 2:
        parries.append("classic.parry-skill")
    flailed = bool(wields(other.grip, "classic.flail"))
    if (
        parries
        and fighter.has("classic.feint")
        and not own.one_die
        and (flailed or battle.order(fighter.side, "feint") == "attack")
    ):
        extra.append(Modifier("classic.feint", len(parries), "Feint"))
    elif parries and flailed:
        battle.log("classic.flail", f"{fighter.name} cannot parry a chain or flail.")
    else:
        own.parries = parries


def _cancel_parries(battle: Battle, one: Corner, two: Corner) -> None:
    cancelled = min(len(one.parries), len(two.parries))
    if not cancelled:
        return
    battle.log("classic.parry", f"{one.fighter.name}'s and {two.fighter.name}'s parries cancel, one for one.")
    for corner in (one, two):
        del corner.parries[:cancelled]
        if corner.fighter.has("classic.counter-attack"):
            corner.extra_dice.append(Modifier("classic.counter-attack", 1, "Counter Attack"))


def _roll(battle: Battle, own: Corner, other: Corner) -> None:
    fighter = own.fighter
    extra_dice = [] if own.one_die else own.extra_dice
    count = 1 if own.one_die else fighter.profile.a + sum(extra.value for extra in extra_dice)
    basis = "in passing" if own.one_die else f"A{fighter.profile.a}"
    if own.idle or count < 1:
        return
    own.dice = list(battle.dice.roll(count))
    rolled, also = faces(own.dice), [held.weapon.rule for held in own.grip]
    if (
        hates(battle, fighter, other.fighter)
        and other.fighter.id not in fighter.fought
        and max(own.dice) <= _WORTH_REROLLING
    ):
        own.dice = list(battle.dice.roll(count))
        rolled += f", then in hatred {faces(own.dice)}"
        also.append("classic.hatred")
    battle.log(
        "classic.attack-dice",
        f"{fighter.name} attacks {other.fighter.name} with {grip_name(own.grip)}: "
        f"{counted(count, 'die', 'dice')} {explained(basis, extra_dice)}, "
        f"rolls {rolled}.",
        modifiers=extra_dice,
        also=also,
    )


def _parry(battle: Battle, own: Corner, other: Corner) -> None:
    """No die is re-rolled twice."""
    least = _PARRIED_FROM[battle.order(own.fighter.side, "parry")]
    highest = sorted(range(len(other.dice)), key=lambda place: -other.dice[place])
    for rule, place in zip(own.parries, highest, strict=False):
        before = other.dice[place]
        if before >= least:
            other.dice[place] = battle.dice.d6()
            text = f"{own.fighter.name} parries: {other.fighter.name}'s {before} becomes {other.dice[place]}."
            battle.log("classic.parry", text, also=[rule])


def _score(battle: Battle, own: Corner, other: Corner) -> int:
    fighter, foe = own.fighter, other.fighter
    flail = wields(other.grip, "classic.flail")
    slam = fighter.has("classic.body-slam")
    opponents = max(1, sum(each.up for each in battle.foes(fighter)))
    rule = "classic.combat-score"
    possible = [
        Modifier(
            "classic.combat-master", fighter.has("classic.combat-master") * (opponents - 1), "Combat Master"
        ),
        Modifier("classic.flail" if flail else rule, other.dice.count(1) * (2 if flail else 1), "fumbles"),
        Modifier(rule, max(0, own.dice.count(6) - 1), "criticals"),
        Modifier("classic.body-slam" if slam else rule, own.charged * (2 if slam else 1), "charging"),
        Modifier(rule, int(fighter.at.z > foe.at.z + EPSILON), "higher up"),
        Modifier(rule, -fighter.carries("heavy"), "encumbered"),
        Modifier(rule, -(own.charged and fighter.turn.over_obstacle), "obstacle"),
        Modifier("classic.multiple-combats", own.helpers, "outnumbering"),
        *hooks.SCORE_MODIFIER.all(battle, fighter, foe),
    ]
    modifiers = [modifier for modifier in possible if modifier.value]
    ws = 0 if fighter.broken else fighter.ws
    best = max(own.dice, default=0)
    score = best + ws + sum(modifier.value for modifier in modifiers)
    basis = f"{f'best die {best}' if best else 'no dice'}, WS{ws}{' when broken' if fighter.broken else ''}"
    text = f"{fighter.name} scores {score} {explained(basis, modifiers)}."
    battle.log(rule, text, modifiers=modifiers, also=["classic.broken"] if fighter.broken else [])
    return score


def _decide(battle: Battle, one: Corner, two: Corner, lead: int) -> None:
    rule, how, also = "classic.hits", "wins", []
    if not lead:
        rule = "classic.ties"
        slow = [bool(wields(corner.grip, "classic.unwieldy")) for corner in (one, two)]
        armed = [corner.fighter.has("classic.bionic-arm") for corner in (one, two)]
        quick = [corner.fighter.initiative + arm for corner, arm in zip((one, two), armed, strict=True)]
        if slow[0] != slow[1]:
            lead, how, also = slow[1] - slow[0], "wins the tie against a massive weapon", ["classic.unwieldy"]
        elif quick[0] != quick[1]:
            lead = 1 if quick[0] > quick[1] else -1
            how = f"wins the tie on Initiative ({max(quick)} against {min(quick)})"
            also = ["classic.bionic-arm"] if any(armed) else []
        else:
            battle.log(rule, "A tie, with equal Initiative: nobody is hit.")
            return
    winner, loser = (one.fighter, two.fighter) if lead > 0 else (two.fighter, one.fighter)
    battle.log(rule, f"{winner.name} {how}: {counted(abs(lead), 'hit')} on {loser.name}.", also=also)
    stumble(battle, loser, six_fails=True)
    land_hits(battle, winner, loser, abs(lead))
