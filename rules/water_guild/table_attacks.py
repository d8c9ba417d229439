"""Rolls for a real table, made by the board's own code in a battle that lasts only as long as they do."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rules.core.board import Board
from rules.core.events import Referee
from rules.core.geometry import Point, ahead, bearing
from rules.core.house import House
from rules.core.measure import BASE
from rules.modern import loot, rounds
from rules.modern.battle import Battle
from rules.modern.codex import Engagement, Force, Recruit, codex
from rules.modern.muster import blank_battle, summon
from rules.modern.profiles import CHARACTERISTICS, Mode, Profile, Weapon
from rules.modern.state import Fighter
from rules.water_guild.instinct import TENTACLE_REACH, measured, tentacle_needs, tentacle_strikes
from rules.water_guild.larvae import LARVAE, larvae_of, maul
from rules.water_guild.table_words import MOST_VICTIMS, Victim
from rules.water_guild.tentacles import lash

_BARE = Board(id="table", name="Table", width=12, depth=12)
_MIDDLE = Point(6, 6)
_GUARD = Weapon(rule="modern.parry", name="guard", modes=(Mode(traits=("melee", "parry")),))


def _recruit(victim: Victim) -> Recruit:
    profile = Profile(**{**dict.fromkeys(CHARACTERISTICS, 0), "s": victim.s, "t": victim.t, "w": victim.w})
    return Recruit(
        name=victim.name,
        title="",
        rank="ganger",
        profile=profile,
        gear=victim.gear,
        skills=victim.skills,
        weapons=(_GUARD,) * victim.parry,
    )


@contextmanager
def _staged(
    referee: Referee, house: House, victims: Sequence[Victim] = (), names: tuple[str, str] = ("", "")
) -> Iterator[Battle]:
    """The victims stand round the middle of a bare board, facing it. The battle's log joins the referee's."""
    forces = (
        Force(name=names[0], faction="", fighters=tuple(map(_recruit, victims))),
        Force(name=names[1], faction="", fighters=()),
    )
    state = blank_battle("water-guild", Engagement(forces=forces, house=dict(house)), _BARE)
    for place, (fighter, victim) in enumerate(zip(state.fighters, victims, strict=True)):
        fighter.at = ahead(_MIDDLE, 360 * place / MOST_VICTIMS, BASE)
        fighter.facing, fighter.hide = bearing(fighter.at, _MIDDLE), victim.save
        fighter.condition = "down" if victim.down else "standing"
    state.others.append(summon(codex(house).beasts["larvae"], LARVAE, ""))
    battle = Battle(state, referee.dice)
    yield battle
    referee.events += battle.events


def _surfaced(beast: Fighter) -> Fighter:
    beast.at, beast.condition = _MIDDLE, "standing"
    return beast


def roll_priority(referee: Referee, names: tuple[str, str], holder: int | None) -> int:
    with _staged(referee, {}, names=names) as battle:
        battle.state.priority = holder
        return rounds.roll_priority(battle)


def roll_casket(referee: Referee, house: House, *, smashed: bool) -> int:
    """The credits inside."""
    with _staged(referee, house) as battle:
        return loot.roll_contents(battle, smashed=smashed)[1]


def larvae_attack(referee: Referee, victims: Sequence[Victim], house: House, *, charging: bool) -> None:
    standing = [victim for victim in victims if not victim.down]
    if not standing:
        referee.log(
            "water_guild.larvae-action", "The Sump Larvae touches only the seriously injured, and waits."
        )
        return
    with _staged(referee, house, standing) as battle:
        maul(battle, _surfaced(larvae_of(battle)), battle.state.fighters, charging=charging)


def tentacle_attack(referee: Referee, name: str, victim: Victim, distance: float, house: House) -> bool:
    """Whether it injures him."""
    if tentacle_needs(distance) is None:
        away = f"{victim.name} is {measured(float(distance))} away"
        referee.log(
            "water_guild.tentacle-attack", f'{name} reaches {TENTACLE_REACH}", and {away}. No attack.'
        )
    if not tentacle_strikes(referee, name, victim.name, distance):
        return False
    with _staged(referee, house, [victim]) as battle:
        (fighter,) = battle.state.fighters
        condition = fighter.condition
        tentacle = summon(battle.codex.beasts["tentacle"], "tentacle", "", name)
        lash(battle, _surfaced(tentacle), fighter)
        return bool(fighter.flesh_wounds) or fighter.condition != condition
