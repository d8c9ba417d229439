"""Calling on the Matriarch or the Patriarch."""

from rules.classic.campaign.agenda import Picks, ask
from rules.classic.campaign.book import number
from rules.classic.campaign.bouts import both, bout_step
from rules.classic.campaign.fighters import rating_of
from rules.classic.campaign.records import Bout, Desk, Gang, Task
from rules.classic.codex import Recruit, codex
from rules.core.menus import Prompt
from rules.spyrer.hunt import hunt_of
from rules.spyrer.old_habits import ONE_ELDER_UP_TO

RULE = "spyrer.elder-call"
ELDERS = ("matriarch", "patriarch")


def available(gang: Gang) -> list[str]:
    return [elder for elder in ELDERS if elder not in hunt_of(gang).elders_used]


def _elder(office: Desk, kind: str) -> Recruit:
    return Recruit(name=kind.title(), type=kind, value=codex(office.house).types[kind].cost)


@bout_step("spyrer/elder-call")
def _call(office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    team, enemy = both(office, bout, task.roster)
    if bout.scenario == "old-habits":
        bout.guests[team.key], bout.guests_only = [_elder(office, kind) for kind in ELDERS], team.key
        bout.guests_fielded = len(ELDERS) if rating_of(enemy) > ONE_ELDER_UP_TO else 1
        return None
    gap, needs = rating_of(enemy) - rating_of(team), number(office, RULE, "needs")
    certain = gap > number(office, RULE, "certain-above")
    if not available(team) or picks == ["none"]:
        return None
    if gap < 0:
        office.log(team, RULE, f"{team.name} have the higher rating, so no elder will come.")
        return None
    if picks is None:
        odds = "One is certain to come" if certain else f"One comes on {needs}+"
        choices = {"none": "Hunt alone", **{kind: f"Call the {kind.title()}" for kind in available(team)}}
        text = f"Call an elder? {odds}. Each helps once a hunt, and adds to your rating for that battle."
        return ask(team, RULE, text, choices)
    die = 0 if certain else office.dice.d6()
    comes = certain or die >= needs
    rolled = "" if certain else f": needs {needs}+, rolls {die}"
    outcome = f"The {picks[0].title()} joins them" if comes else "Nobody comes"
    text = f"{team.name} call the {picks[0].title()}{rolled}. {outcome}."
    office.log(team, RULE, text, other=enemy)
    if comes:
        bout.guests[team.key] = [_elder(office, picks[0])]
    return None
