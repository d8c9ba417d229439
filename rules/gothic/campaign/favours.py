"""What an appeal for other help brings: Space Marines for the Navy, and gifts for Chaos."""

from rules.core.company import Task
from rules.core.menus import Prompt
from rules.core.sequences import Picks, ask, then
from rules.gothic.campaign.book import FavourType, book, roll_for_new
from rules.gothic.campaign.experience import carries
from rules.gothic.campaign.records import REGISTER_STEPS, Desk, Favour, Register
from rules.gothic.codex import codex, rule_of
from rules.gothic.fleets.building import profile_of
from rules.gothic.fleets.lists import lists
from rules.gothic.fleets.register import Member
from rules.gothic.fleets.values import composition, has_flag, is_capital

RULE = "gothic.other-appeals"
STEP = "favour"
DRILL, INITIATIVE, LORD, REWARD = "drill", "initiative", "lord", "reward"
_EACH_PIP = 30
_LAUNCHERS = {"gothic.boon-assault-boats": "bay", "gothic.boon-boarding-torpedoes": "tubes"}


def holds(register: Register, kind: str) -> bool:
    return any(favour.kind == kind for favour in register.favours)


def _gains(member: Member, kind: str) -> list[str]:
    """The favour's traits that would be of use to it."""
    useful = []
    for trait in book().favours[kind].traits:
        if trait in _LAUNCHERS:
            loads = set(codex().traits[trait].changes.ordnance) - set(profile_of(member.ships[0]).ordnance)
            useful += [trait] * bool(loads and carries(member, {_LAUNCHERS[trait]}))
        elif kind != DRILL or trait not in member.traits:
            useful.append(trait)
    return useful


def _candidates(register: Register, kind: str) -> list[Member]:
    capitals, to = list(filter(is_capital, register.members)), book().favours[kind].to
    if kind == LORD:
        lords = sum(bool(each.officer) and not has_flag(each) for each in capitals)
        room = lords < lists().lists[register.faction].most_lieutenants
        return [each for each in capitals if room and not each.officer]
    if to in ("flagship", "officers"):
        return [each for each in capitals if has_flag(each) or (to == "officers" and each.officer)]
    return [each for each in capitals if kind == REWARD or _gains(each, kind)]


def _possible(register: Register, kind: str) -> bool:
    return not holds(register, kind) and (
        book().favours[kind].to == "fleet" or bool(_candidates(register, kind))
    )


@REGISTER_STEPS.step(STEP)
def _roll(office: Desk, register: Register, _task: Task, _picks: Picks) -> None:
    told, kind = roll_for_new(office, f"{register.faction}-favours", lambda each: _possible(register, each))
    if not kind:
        office.log(register, RULE, f"There is nothing more that {register.name} can be given.")
        return
    gift = book().favours[kind]
    favour = Favour(kind=kind, points=office.dice.d6() * _EACH_PIP if gift.cuts else 0)
    register.favours.append(favour)
    office.log(register, RULE, f"Other help: rolls {told}. {describe(register, favour)}.")
    if gift.to == "chosen" and kind != DRILL:
        then(register, Task(name="favour-ship", word=kind, member=gift.ships))
    elif gift.to in ("flagship", "officers"):
        for member in _candidates(register, kind):
            _bestow(office, register, member, kind, gift)


def describe(register: Register, favour: Favour) -> str:
    text = book().favours[favour.kind].name.replace("{points}", str(favour.points))
    names = [member.name for member in register.members if member.id == favour.member]
    return f"{text} ({names[0]}: {codex().traits[favour.trait].name})" if names and favour.trait else text


def _bestow(office: Desk, register: Register, member: Member, kind: str, gift: FavourType) -> None:
    traits = _gains(member, kind)
    if kind == REWARD:
        marks = list(lists().lists[register.faction].marks)
        traits = [office.dice.pick([mark for mark in marks if mark not in member.marks] or marks)]
    for trait in traits:
        if gift.lasts:
            member.traits.append(trait)
        else:
            favour = next(each for each in register.favours if each.kind == kind)
            favour.member, favour.trait = member.id, trait
        text = f"{member.name} gains {codex().traits[trait].name}{' for its next game' * (not gift.lasts)}."
        office.log(register, RULE, text, member.id, also=[rule_of(trait)])


@REGISTER_STEPS.step("favour-ship")
def _choose_ship(office: Desk, register: Register, task: Task, picks: Picks) -> Prompt | None:
    """The task's member is how many ships are still to be chosen, and its numbers are those that were."""
    kind, gift = task.word, book().favours[task.word]
    if picks is None:
        among = [each for each in _candidates(register, kind) if each.id not in task.numbers]
        choices = {str(each.id): f"{each.name} ({composition(each)})" for each in among}
        return ask(register, RULE, f"{gift.name}. Which ship?", choices) if choices else None
    member = register.member(picks[0])
    if kind == LORD:
        member.officer = next(
            key for key in lists().lists[register.faction].officers if not lists().officers[key].flag
        )
        office.log(register, RULE, f"{member.name} takes a Chaos Lord aboard.", member.id)
        then(register, Task(name="lords-mark", member=member.id))
    _bestow(office, register, member, kind, gift)
    if task.member > 1:
        left = {"member": task.member - 1, "numbers": [*task.numbers, member.id]}
        then(register, task.model_copy(update=left))
    return None


@REGISTER_STEPS.step("lords-mark")
def _lords_mark(office: Desk, register: Register, task: Task, picks: Picks) -> Prompt | None:
    member, marks = register.member(task.member), lists(office.house).lists[register.faction].marks
    if picks is None:
        choices = {mark: f"{codex().traits[mark].name}, +{price} points" for mark, price in marks.items()}
        return ask(register, RULE, "Does the Lord bear a mark?", {"none": "No mark", **choices})
    if picks[0] in marks:
        member.marks = [picks[0]]
        office.log(register, RULE, f"He bears the {codex().traits[picks[0]].name}.", member.id)
    return None
