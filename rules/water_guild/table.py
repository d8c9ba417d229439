"""An Infestation at a real table. The players move and measure; the board's own rules do the rest."""

from collections.abc import Callable, Sequence
from typing import Literal

from rules.core.data import Record
from rules.core.errors import RefusalError
from rules.core.events import Referee
from rules.core.house import House
from rules.core.names import counted
from rules.modern.codex import Beast, codex
from rules.water_guild import instinct
from rules.water_guild.instinct import CASKETS, TENTACLE_REACH, TENTACLES, Situation
from rules.water_guild.rewards import Ending, roll_spoils
from rules.water_guild.table_attacks import roll_casket, roll_priority, tentacle_attack
from rules.water_guild.table_words import Victim

POND_FORMAT = 1
_ACTION = "water_guild.larvae-action"
_END = "water_guild.end"


class Gang(Record):
    name: str
    tentacles: int = 0
    """In hand, for the next priority roll."""
    caskets: int = 0
    """Those that it can sell."""
    credits: int = 0
    """Found in caskets."""


class Pond(Record):
    format: int = POND_FORMAT
    gangs: tuple[Gang, Gang]
    house: dict[str, str] = {}
    round: int = 0
    priority: int | None = None

    larvae: Literal["below", "up", "slain"] = "below"
    wounds: int
    """The Larvae's, which it keeps while it is below."""
    to_act: bool = False
    rolls: int = 0
    """The appearance rolls made this round."""
    appeared: bool = False
    """This round."""
    slayers: int | None = None
    slayer: str = ""

    spare: int = TENTACLES
    """The tentacles that nobody has been given yet."""
    tentacles: dict[int, int] = {}
    """The wounds of those on the table, by number."""
    shut: int = CASKETS

    over: bool = False
    spoils: list[str] = []
    """What each gang takes home, once that has been rolled."""
    before: "Pond | None" = None
    """As it was before the last thing that happened."""

    @property
    def names(self) -> tuple[str, str]:
        return self.gangs[0].name, self.gangs[1].name

    def beast(self, key: str) -> Beast:
        return codex(self.house).beasts[key]

    @property
    def wounded(self) -> bool:
        return self.wounds < self.beast("larvae").profile.w

    @property
    def may_appear(self) -> bool:
        return self.larvae == "below" and not self.appeared


Step = Callable[[Pond, Referee], None]


def set_up(names: tuple[str, str], house: House) -> Pond:
    if names[0].casefold() == names[1].casefold() or not all(map(str.strip, names)):
        raise RefusalError("Give the two gangs different names.")
    gangs = Gang(name=names[0]), Gang(name=names[1])
    return Pond(gangs=gangs, house=dict(house), wounds=codex(house).beasts["larvae"].profile.w)


def next_round(pond: Pond, referee: Referee) -> None:
    if pond.larvae == "slain" and instinct.battle_ends(referee):
        pond.over = True
        return
    pond.round, pond.rolls, pond.appeared = pond.round + 1, 0, False
    referee.log("modern.round", f"Round {pond.round}", heading=True)
    pond.priority = roll_priority(referee, pond.names, pond.priority)
    for side in (pond.priority, 1 - pond.priority):
        _place_tentacles(pond, referee, pond.gangs[side])
    pond.to_act = pond.larvae == "up"


def _place_tentacles(pond: Pond, referee: Referee, gang: Gang) -> None:
    dealt = min(1, pond.spare)
    free = [number for number in range(1, TENTACLES + 1) if number not in pond.tentacles]
    for number in free[: gang.tentacles + dealt]:
        pond.tentacles[number] = pond.beast("tentacle").profile.w
        referee.log(
            "water_guild.tentacle-placement",
            f'{gang.name} place tentacle {number}: on the ground, over {TENTACLE_REACH}" from every model.',
        )
    pond.spare, gang.tentacles = pond.spare - dealt, 0


def injury(pond: Pond, referee: Referee, side: int, name: str = "A fighter") -> None:
    """A flesh wound, a serious injury or a fighter out of action."""
    if not pond.may_appear:
        return
    appears = instinct.larvae_appears(referee, pond.names[side], name, pond.rolls)
    pond.rolls += 1
    if appears:
        pond.larvae, pond.appeared, pond.to_act = "up", True, True
        referee.log(
            "water_guild.larvae-arrives",
            f"{pond.names[side]} place it on the ground: touching that fighter, or where he stood, or below.",
        )


def orders(referee: Referee, situation: Situation, house: House) -> str:
    """Tell the players what the Larvae does, in words that name no other action. Returns the action."""
    deed, profile = instinct.larvae_action(situation), codex(house).beasts["larvae"].profile
    match deed.action:
        case "Fight":
            how = (
                f"It shares {profile.a} attacks at random among those it touches. "
                "If they are all seriously injured, it only waits to drag one under."
            )
        case "Charge":
            extra = referee.dice.d3()
            how = (
                f'It goes up to {profile.m + extra}" ({profile.m}" + D3, rolls {extra}) at that prey, '
                f"and makes {profile.a + 1} attacks if it gets there."
            )
        case "Move":
            how = f'It goes {profile.m}" twice toward that prey, stopping 1" short. It never climbs.'
        case "Regenerate":
            how = "It gets one wound back."
        case "Burrow":
            how = (
                "Take it off the table. It keeps its wounds"
                + ", and the flames go out" * situation.blazing
                + "."
            )
    referee.log(_ACTION, f"{deed.action}: {deed.trigger}.")
    referee.log(_ACTION, how)
    return deed.action


def larvae_acts(pond: Pond, referee: Referee, situation: Situation) -> None:
    action, pond.to_act = orders(referee, situation, pond.house), False
    if action == "Regenerate" and pond.wounded:
        pond.wounds += 1
    elif action == "Burrow":
        pond.larvae = "below"


def larvae_hurt(pond: Pond, referee: Referee, side: int, wounds: int, name: str) -> None:
    pond.wounds = max(0, pond.wounds - wounds)
    if pond.wounds:
        referee.log(_ACTION, f"The Sump Larvae has {counted(pond.wounds, 'wound')} left.")
        return
    pond.larvae, pond.to_act, pond.slayers = "slain", False, side
    pond.slayer = name or "Its slayer"
    who = f"{name} of {pond.names[side]} takes" if name else f"{pond.names[side]} take"
    referee.log("water_guild.titles", f"{who} the Sump Larvae out of action.")


def drag(pond: Pond, referee: Referee, nearest_other: float | None) -> None:
    """It is the End phase, and the Larvae touches a seriously injured fighter."""
    if instinct.drags_under(True, nearest_other):
        pond.larvae, pond.to_act = "below", False
        text = "The Sump Larvae drags its prey under. Take both off the table: the fighter is out of action."
    else:
        text = f'Another fighter is within {instinct.DRAG_CLEARANCE}", so the Sump Larvae drags nobody under.'
    referee.log("water_guild.dragged", text)


def tentacle_gropes(
    pond: Pond, referee: Referee, number: int, side: int, victim: Victim, distance: float
) -> None:
    if tentacle_attack(referee, f"Tentacle {number}", victim, distance, pond.house):
        injury(pond, referee, side, victim.name)


def tentacle_hurt(pond: Pond, referee: Referee, number: int, side: int, wounds: int) -> None:
    pond.tentacles[number] -= wounds
    text = f"Tentacle {number} has {counted(pond.tentacles[number], 'wound')} left."
    if pond.tentacles[number] <= 0:
        del pond.tentacles[number]
        pond.gangs[side].tentacles += 1
        text = f"Tentacle {number} is destroyed. {pond.names[side]} place it at the next priority roll."
    referee.log("water_guild.tentacle-wounds", text)


def casket(pond: Pond, referee: Referee, side: int, *, smashed: bool) -> None:
    gang = pond.gangs[side]
    how = "smash a casket open" if smashed else "bypass a casket's lock, and can sell it"
    referee.log("modern.loot-caskets", f"{gang.name} {how}.")
    gang.credits += roll_casket(referee, pond.house, smashed=smashed)
    gang.caskets += not smashed
    pond.shut -= 1
    if not pond.shut:
        pond.over = True
        referee.log(_END, "Every casket is open. The battle is over.")


def finish(pond: Pond, referee: Referee, unopened: Sequence[int], bottled: Sequence[bool]) -> None:
    """``unopened`` counts the shut caskets that each gang alone is touching."""
    if sum(unopened) > pond.shut:
        raise RefusalError(f"That makes {sum(unopened)} unopened caskets, and the table has {pond.shut}.")
    held = [gang.caskets + more for gang, more in zip(pond.gangs, unopened, strict=True)]
    spoils = roll_spoils(referee, Ending(pond.names, pond.slayers, pond.slayer, held, bottled), pond.house)
    referee.log("water_guild.experience", "Everyone who took part earns 1 XP. Territories pay as usual.")
    pond.over, pond.to_act = True, False
    for gang, won in zip(pond.gangs, spoils, strict=True):
        parts = [
            f"{won.credits + gang.credits} credits",
            f"{won.reputation_gained - won.reputation_lost:+d} reputation",
            f"{won.slayer_xp} XP for the kill" * bool(won.slayer_xp),
            *won.titles,
        ]
        pond.spoils.append(", ".join(filter(None, parts)))
