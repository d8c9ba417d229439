"""Gaining power boosts."""

from rules.classic.campaign.advances import raisable
from rules.classic.campaign.agenda import Picks, ask, member_step, then
from rules.classic.campaign.book import results, roll_on
from rules.classic.campaign.records import Desk, Gang, Member, Task
from rules.classic.codex import codex
from rules.core.menus import Prompt

RULE = "spyrer.power-boost"
NEUROWARE = "combat-neuroware"


@member_step("power-boost")
def _power_boost(office: Desk, gang: Gang, member: Member, _task: Task, picks: Picks) -> Prompt | None:
    traits, table = codex().traits, f"{member.type}-boosts"
    held = [written.partition(":")[0] for written in member.traits]
    missing = [boost for boost in results(office, table) if boost not in held]
    if not missing:
        office.log(gang, RULE, f"{member.name} has every boost, so the advance is rolled again.", member.id)
        advances = codex(office.house).tables[f"{member.type}-advances"].rows.values()
        then(
            gang, Task(name="advance" if set(advances) != {"power-boost"} else "raise-any", member=member.id)
        )
        return None
    if picks is None:
        rolls, boost = roll_on(office, table)
        office.log(
            gang, RULE, f"Power boost for {member.name}: rolls {rolls}, {traits[boost].name}.", member.id
        )
        if boost in held:
            text = f"{member.name} has {traits[boost].name} already. Pick another boost."
            return ask(gang, RULE, text, {each: traits[each].name for each in missing})
    else:
        boost = picks[0]
        office.log(gang, RULE, f"{member.name} takes {traits[boost].name} instead.", member.id)
    if boost == NEUROWARE:
        then(gang, Task(name="spyrer/neuroware", member=member.id))
    else:
        member.traits.append(boost)
    return None


@member_step("spyrer/neuroware")
def _neuroware(office: Desk, gang: Gang, member: Member, _task: Task, picks: Picks) -> Prompt | None:
    if picks is None:
        choices = {"any-skill": "A skill from any table"}
        choices |= {"raise-any": "+1 to a characteristic"} if raisable(office, gang, member) else {}
        return ask(gang, f"spyrer.{NEUROWARE}", f"What does {member.name}'s Combat Neuroware give?", choices)
    then(gang, Task(name=picks[0], member=member.id, via=NEUROWARE))
    return None
