"""What a table report asks about bikes."""

from rules.bikers.bikes import BIKE_OUT, owns_bike
from rules.bikers.campaign.machines import DAMAGE
from rules.classic.campaign import hooks
from rules.classic.campaign.agenda import Picks
from rules.classic.campaign.bouts import bout_step
from rules.classic.campaign.records import Bout, Desk, Task
from rules.classic.campaign.report import pick_several, took_part
from rules.classic.state import Fighter
from rules.core.menus import Prompt


@hooks.REPORT_STEP.add
def _report_step() -> str:
    return "bikers/report"


@bout_step("bikers/report")
def _bikes_out(_office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    riders = {each.id: each for each in took_part(bout, task.member) if owns_bike(each)}
    for key in picks or ():
        riders[key].tallies[BIKE_OUT] = 1
    choices = {key: f"{each.name}'s bike" for key, each in riders.items()}
    return pick_several(bout, task, picks, DAMAGE, "which bikes were taken out?", choices)


@hooks.REPORTED.add
def _reported(fighters: list[Fighter]) -> dict[str, list[str]]:
    return {"bikes out": [each.name for each in fighters if each.tallies.get(BIKE_OUT)]}
