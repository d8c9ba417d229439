"""A bike's rolls, apart from any measuring. The board and table play both run on these functions.

Each takes a referee, who rolls and logs, and the few figures that describe the situation.
"""

from enum import IntEnum
from typing import Literal, NamedTuple

from rules.classic.codex import codex
from rules.classic.odds import HIGH_IMPACT
from rules.core.events import Referee
from rules.core.geometry import EPSILON, compass, inches
from rules.core.house import House
from rules.core.tables import Table

TURN = 45
DANGEROUS_RUN = 10
"""A bike harms those in its way only in a turn in which it covers more than this."""
RIDER_FALLS_FROM = 7
BURST_RADIUS, BURST_STRENGTH = 1, 4
OVERRUN_DAMAGE = "D4"
DIVE = 2

Part = Literal["bike", "rider"]
BikeInjury = Literal["flesh wound", "down", "out"]


class Speed(IntEnum):
    """Its value is the number of bands, and the multiple of M that the bike may cover."""

    STOPPED = 0
    SLOW = 1
    CRUISIN = 2
    FAST = 3

    @property
    def label(self) -> str:
        return ("a standstill", "Slow", "Cruisin'", "Fast")[self]

    @property
    def free_turns(self) -> int:
        """Of 45 degrees."""
        return (0, 8, 3, 1)[self]


class Skid(IntEnum):
    """The worst comes last."""

    CLEAN = 0
    RIDER_BUSY = 1
    NOBODY_SHOOTS = 2
    CRASH = 3


class Veer(NamedTuple):
    """Where a bike goes by itself. Angles are in degrees, clockwise."""

    turn: int
    """Of the bike's heading, before it moves."""
    distance: int
    slide: int = 0
    """From its new heading to the way that it travels."""


_SKIDS = {
    "clean": (Skid.CLEAN, "Cleanly done."),
    "rider-busy": (Skid.RIDER_BUSY, "Made, but the rider cannot shoot{} this turn."),
    "nobody-shoots": (Skid.NOBODY_SHOOTS, "Made, but nobody on the bike can shoot{} this turn."),
    "crash": (Skid.CRASH, "The bike crashes, and is out of action with its rider."),
}
_SWERVES = {-TURN: "swerves 45° left", 0: "holds its line", TURN: "swerves 45° right"}


def _skid_table(speed: Speed, house: House) -> Table[str]:
    return codex(house).tables["skid-at-fast" if speed is Speed.FAST else "skid-at-cruisin"]


def _skid_on(table: Table[str], score: int) -> Skid:
    return _SKIDS[table.row(min(6, score))][0]


def brake_rolls(speed: Speed, to: Speed) -> int:
    return max(0, speed - to - 1)


def skid(
    referee: Referee, name: str, speed: Speed, house: House, *, braking: bool, veteran: bool, last: bool
) -> tuple[Skid, bool]:
    """One roll, and whether a Veteran still has his +1. He keeps it for a crash, or for his ``last`` roll."""
    table, die = _skid_table(speed, house), referee.dice.d6()
    plain = _skid_on(table, die)
    helped = veteran and (last or plain is Skid.CRASH) and _skid_on(table, die + 1) < plain
    result, words = _SKIDS[table.row(die + helped)]
    referee.log(
        "bikers.skid-brake" if braking else "bikers.skid-turn",
        f"{name} {'brakes from' if braking else 'skids at'} {speed.label}: "
        f"rolls {die}{', +1 Veteran Biker' * helped}. {words.format(' or dismount' * braking)}",
        also=["bikers.veteran", "bikers.skills"] * helped,
    )
    return result, veteran and not helped


def skids(
    referee: Referee, name: str, speed: Speed, rolls: int, house: House, *, braking: bool, veteran: bool
) -> Skid:
    """The worst of several in a row. A crash ends them."""
    worst = Skid.CLEAN
    for left in range(rolls, 0, -1):
        if worst is not Skid.CRASH:
            result, veteran = skid(
                referee, name, speed, house, braking=braking, veteran=veteran, last=left == 1
            )
            worst = max(worst, result)
    return worst


def crash_chance(speed: Speed, rolls: int, house: House, *, veteran: bool) -> float:
    if not rolls:
        return 0.0
    table = _skid_table(speed, house)
    crashes = [die for die in range(1, 7) if _skid_on(table, die) is Skid.CRASH]
    saved = sum(_skid_on(table, die + 1) is not Skid.CRASH for die in crashes) / 6 if veteran else 0
    safe = 1 - len(crashes) / 6
    return 1 - safe**rolls - rolls * saved * safe ** (rolls - 1)


def clean_chance(speed: Speed, rolls: int, house: House, *, veteran: bool) -> float:
    """That every roll is clean. A Veteran's +1 is then still in hand for the last."""
    table = _skid_table(speed, house)
    clean = [
        sum(_skid_on(table, die + bonus) is Skid.CLEAN for die in range(1, 7)) / 6 for bonus in (0, veteran)
    ]
    return clean[0] ** (rolls - 1) * clean[1] if rolls else 1.0


def jump(referee: Referee, name: str, speed: Speed, gap: float) -> int:
    """The inches jumped, which come out of the move. Not at Slow."""
    dice = "2D4" if speed is Speed.FAST else "D6"
    distance = referee.dice.amount(dice)
    outcome = "Across." if clears(distance, gap) else "Short: the bike falls."
    referee.log("bikers.jump", f'{name} jumps a gap of {inches(gap)}: {dice} gives {distance}". {outcome}')
    return distance


def clears(distance: int, gap: float) -> bool:
    return distance >= gap - EPSILON


def jump_chance(speed: Speed, gap: float) -> float:
    totals = [a + b for a in range(1, 5) for b in range(1, 5)] if speed is Speed.FAST else list(range(1, 7))
    return sum(clears(total, gap) for total in totals) / len(totals)


def bad_landing(referee: Referee, name: str) -> int | None:
    """After a failed Leadership test: the turn that the bike makes, or None if it halts."""
    die = referee.dice.d6()
    turn = _swerve(die)
    referee.log(
        "bikers.jump", f"{name}'s bike lands badly: rolls {die}. It {_SWERVES[turn] if turn else 'halts'}."
    )
    return turn or None


def _swerve(die: int) -> int:
    return TURN * ((die - 1) // 2 - 1)


def collision_strength(moved: float) -> int:
    return max(0, int(moved / 2 + EPSILON) - 1)


def fall_off_strength(moved: float) -> int:
    return int(moved / 2 + EPSILON)


def dangerous(moved: float) -> bool:
    return moved > DANGEROUS_RUN + EPSILON


def out_of_control(referee: Referee, name: str, speed: Speed) -> Veer:
    die = referee.dice.d6()
    veer = Veer(_swerve(die), referee.dice.total(speed))
    referee.log(
        "bikers.out-of-control",
        f"{name}'s bike is out of control at {speed.label}: rolls {die}. "
        f'It {_SWERVES[veer.turn]} and runs {veer.distance}" ({_d6(speed)}).',
    )
    return veer


def waaay_out_of_control(referee: Referee, name: str, speed: Speed, heading: float | None = None) -> Veer:
    """With the bike's ``heading``, a spin is told by the compass."""
    dice = referee.dice
    die = dice.d6()
    if die <= 3:
        veer = Veer(TURN * (die - 2), dice.total(2 * speed))
        words = f'{_SWERVES[veer.turn]} and runs {veer.distance}" ({_d6(2 * speed)})'
    elif die == 4:
        veer = Veer(dice.die(360) % 360, dice.d6())
        way = f"{veer.turn}° clockwise" if heading is None else f"to face {compass(heading + veer.turn)}"
        words = f'spins {way} and runs {veer.distance}" (D6)'
    else:
        veer = Veer(0, dice.d6(), -90 if die == 5 else 90)
        words = f'slides {veer.distance}" (D6) to its {"left" if die == 5 else "right"}'
    text = f"{name}'s bike is waaay out of control at {speed.label}: rolls {die}. It {words}."
    referee.log("bikers.waaay-out-of-control", text)
    return veer


def _d6(number: int) -> str:
    return f"{number if number > 1 else ''}D6"


def _evades(referee: Referee, rule: str, what: str, limit: int, basis: str, passed: str) -> bool:
    limit, die = min(5, limit), referee.dice.d6()
    outcome = passed if die <= limit else "Hit."
    referee.log(rule, f"{what}: needs {limit} or less ({basis}), rolls {die}. {outcome}")
    return die <= limit


def dive_limit(initiative: int, earlier: int) -> int:
    return min(5, initiative + earlier)


def dives_clear(referee: Referee, name: str, initiative: int, earlier: int = 0) -> bool:
    """``earlier`` is how many this bike has already tried to run down in this turn."""
    basis = f"I{initiative}{f', +{earlier} forewarned' if earlier else ''}"
    what = f"{name} dives from the bike's path"
    return _evades(referee, "bikers.overrun", what, dive_limit(initiative, earlier), basis, "Clear.")


def closes_with_bike(referee: Referee, name: str, initiative: int) -> bool:
    """For one who charges a bike that moved a dangerous distance."""
    what = f"{name} grabs at the speeding bike"
    return _evades(referee, "bikers.charged", what, initiative - 1, f"under I{initiative}", "Well timed.")


def avoids_spikes(referee: Referee, name: str, initiative: int) -> bool:
    what = f"{name} jumps back from the spiked hubs"
    return _evades(referee, "bikers.spiked-hubs", what, initiative - 1, f"under I{initiative}", "Clear.")


def hit_location(referee: Referee, name: str, *, area: bool = False) -> list[Part]:
    die = referee.dice.d6()
    first: Part = "rider" if die >= 5 else "bike"
    text, parts = f"Where {name} is hit: rolls {die}, the {first}.", [first]
    if area:
        other: Part = "bike" if first == "rider" else "rider"
        second = referee.dice.d6()
        parts += [other] * (second >= 4)
        text += f" It catches the {other} too on 4+: rolls {second}. {'Hit' if second >= 4 else 'Missed'}."
    referee.log("bikers.hit-location", text)
    return parts


def bike_injury(referee: Referee, name: str, strength: int = 0, *, recovery: bool = False) -> BikeInjury:
    """``strength`` is that of the shot, if a shot did it."""
    die, high_impact = referee.dice.d6(), strength >= HIGH_IMPACT
    result: BikeInjury = "flesh wound" if die == 1 else "out" if die >= 6 - high_impact else "down"
    words = {
        "flesh wound": f"It {'starts again' if recovery else 'is damaged'}, and is Slow from now on",
        "down": "Still down" if recovery else "It is down, and the rider must dismount",
        "out": "Bike and rider are out of action",
    }[result]
    what = f"{'Recovery' if recovery else 'Injury'} roll for {name}'s bike{' (out on 5-6)' * high_impact}"
    referee.log("bikers.bike-injury", f"{what}: {die}. {words}.", also=["classic.high-impact"] * high_impact)
    return result


def damage_swerve(referee: Referee, name: str) -> int:
    """The turn that a flesh wound gives a bike."""
    die = referee.dice.d6()
    referee.log("bikers.bike-injury", f"{name}'s bike shudders: rolls {die}. It {_SWERVES[_swerve(die)]}.")
    return _swerve(die)
