"""The scenario, as the modern game runs it."""

from rules.core.checks import roll_off
from rules.core.engine import Scenario
from rules.core.geometry import Point
from rules.core.measure import within
from rules.core.names import counted
from rules.core.squares import level_of
from rules.modern.agenda import task
from rules.modern.battle import Battle
from rules.modern.charts import OUT, SERIOUS
from rules.modern.ending import stop
from rules.modern.missions import Fact, Mission, Verdict, register
from rules.modern.muster import summon
from rules.modern.state import Fighter, Task
from rules.water_guild import caskets, larvae, tentacles
from rules.water_guild.instinct import CASKETS, MOVES_WITHIN, TENTACLE_REACH, battle_ends
from rules.water_guild.rewards import LOOTERS, SLAYER, Ending, roll_spoils

BIGGER_PROBLEMS = 12
_AIM = "Slay the Sump Larvae, and bypass the locks of more caskets than they do."


class Infestation(Mission):
    scenario = Scenario(
        id="water-guild",
        name="Water Guild Infestation",
        rule="water_guild.battlefield",
        roles=("First gang", "Second gang"),
        forces=("orlock", "escher"),
        aims=(_AIM, _AIM),
    )
    board = "settling-pond"
    ending = "water_guild.end"
    facts = (
        Fact("slayer", "Who took the Sump Larvae out of action?", "fighter"),
        Fact("caskets", "How many caskets do {gang} hold? Smashed ones do not count.", "number", CASKETS),
    )

    def set_up(self, battle: Battle) -> None:
        battle.state.others.append(summon(battle.codex.beasts["larvae"], larvae.LARVAE, "SL"))
        first = roll_off(battle, battle.state.names, caskets.RULE, "the first casket")
        for number in range(CASKETS):
            battle.then("place-casket", side=(first + number) % 2, other=str(number + 1))
        battle.then("edges", word="water_guild.deployment")
        for side in (0, 1):
            battle.then("tactics", side=side, word="water_guild.tactics")

    def priority(self, battle: Battle) -> None:
        tentacles.hand_out(battle)
        larvae.new_round(battle)

    def end_phase(self, battle: Battle) -> None:
        battle.then("larvae-drags")

    def end_of_round(self, battle: Battle) -> None:
        if larvae.larvae_of(battle).condition == "out":
            battle.then("end-roll")

    def around_action(self, battle: Battle, fighter: Fighter) -> bool:
        return tentacles.grope(battle, fighter)

    def lies_in_wait(self, battle: Battle, point: Point) -> Fighter | None:
        return battle.nearest(point, tentacles.in_range(battle, point))

    def injured(self, battle: Battle, fighter: Fighter) -> None:
        larvae.blood_in_the_water(battle, fighter)

    def destroyed(self, battle: Battle, beast: Fighter, by: Fighter | None) -> None:
        killer = by if by and by.role == "fighter" else None
        if beast.role == "monster":
            battle.log(
                "water_guild.titles", f"The {beast.name} is slain{f' by {killer.name}' if killer else ''}."
            )
        elif killer:
            tentacles.give(battle, killer.side)
            text = f"{beast.name} is destroyed. {battle.state.names[killer.side]} place it again next round."
            battle.log("water_guild.tentacle-wounds", text)
        else:
            battle.log("water_guild.tentacle-wounds", f"{beast.name} is destroyed, by nobody's hand.")

    def only_target(self, battle: Battle, fighter: Fighter) -> tuple[Fighter, str] | None:
        for beast in battle.neutral("monster") if fighter.role == "fighter" else ():
            if within(beast.at, fighter.at, BIGGER_PROBLEMS):
                return beast, "water_guild.bigger-problems"
        return None

    def softens(self, battle: Battle, faller: Fighter, results: list[str]) -> str | None:
        feared = {"serious": {SERIOUS, OUT}, "out": {OUT}}.get(
            battle.order(faller.side, "soft-ground"), set()
        )
        return "water_guild.soft-ground" if not level_of(faller.at.z) and feared & set(results) else None

    def danger(self, beast: Fighter) -> float:
        return MOVES_WITHIN if beast.role == "monster" else TENTACLE_REACH

    def over(self, battle: Battle) -> str | None:
        state = battle.state
        left = [side for side in (0, 1) if any(each.present and each.side == side for each in state.fighters)]
        if len(left) < 2:
            return (
                f"Only {state.names[left[0]]} are left on the field."
                if left
                else "Nobody is left on the field."
            )
        return None if battle.neutral("casket") else "Every casket is open."

    def clear_up(self, battle: Battle) -> None:
        state = battle.state
        state.facts |= {f"caskets/{side}": str(caskets.held(battle, side)) for side in (0, 1)}
        killer = larvae.larvae_of(battle).felled_by
        state.facts["slayer"] = killer if any(each.id == killer for each in state.fighters) else ""

    def verdict(self, battle: Battle) -> Verdict:
        """The Slayers win, or failing that the last gang on the field, or failing that the Looters."""
        ending, state = _ending(battle), battle.state
        standing = [side for side in (0, 1) if battle.fielded(side) and not state.camps[side].withdrawn]
        if ending.slayers is not None:
            return Verdict(ending.slayers, f"{ending.names[ending.slayers]} win, as {SLAYER}.")
        if len(standing) == 1:
            return Verdict(standing[0], f"{ending.names[standing[0]]} win the field.")
        if ending.looters is not None:
            return Verdict(ending.looters, f"{ending.names[ending.looters]} win, as {LOOTERS}.")
        return Verdict(None, "It is a draw.")

    def rewards(self, battle: Battle) -> None:
        state = battle.state
        for fighter in state.fighters:
            fighter.xp += fighter.took_part
        battle.log("water_guild.experience", "Everyone who took part earns 1 XP.")
        for camp, won in zip(state.camps, roll_spoils(battle, _ending(battle), state.house), strict=True):
            camp.credits += won.credits
            camp.reputation_gained += won.reputation_gained
            camp.reputation_lost += won.reputation_lost
            camp.titles += won.titles
            if won.slayer_xp:
                battle.fighter(state.facts["slayer"]).xp += won.slayer_xp

    def progress(self, battle: Battle, side: int) -> str:
        beast, count = larvae.larvae_of(battle), caskets.held(battle, side)
        slew = any(each.id == beast.felled_by for each in battle.gang(side))
        return ", ".join([*[counted(count, "casket")] * bool(count), *["slew the Larvae"] * slew])


def _ending(battle: Battle) -> Ending:
    state = battle.state
    slayer = battle.fighter(state.facts["slayer"]) if state.facts.get("slayer") else None
    return Ending(
        names=state.names,
        slayers=slayer.side if slayer else None,
        slayer=slayer.name if slayer else "",
        caskets=[int(state.facts.get(f"caskets/{side}", 0)) for side in (0, 1)],
        bottled=[camp.bottled for camp in state.camps],
    )


@task("end-roll")
def _end_roll(battle: Battle, _job: Task) -> None:
    if battle_ends(battle):
        stop(battle, "With the Larvae dead, the job is done.")


register(Infestation())
