"""Appeals after a game: reinforcements, refits and other help."""

from itertools import combinations_with_replacement

from rules.core.company import Task
from rules.core.menus import Prompt
from rules.core.names import counted
from rules.core.sequences import Picks, ask, then
from rules.gothic.campaign import favours
from rules.gothic.campaign.book import band_of, book
from rules.gothic.campaign.doctrine import doctrine_of
from rules.gothic.campaign.records import REGISTER_STEPS, Desk, Register
from rules.gothic.fleets.values import REFITS, composition, is_capital

RULE = "gothic.appeals"
_MOST_ALIKE = 2
_NAMES = {"reinforcements": "Reinforcements", "refit": "Refit", "other": "Other help"}


@REGISTER_STEPS.step("appeals")
def _appeals(office: Desk, register: Register, _task: Task, picks: Picks) -> Prompt | None:
    doctrine, known = doctrine_of(register), book(office.house)
    rule, needs = doctrine.rule(RULE), known.appeals
    if picks is None:
        count = min(known.bands.appeals[band_of(register)], _MOST_ALIKE * len(doctrine.appeals))
        choices = {
            "+".join(each): ", ".join(_NAMES[kind] for kind in each)
            for each in combinations_with_replacement(doctrine.appeals, count)
            if each and max(map(each.count, each)) <= _MOST_ALIKE
        }
        odds = ", ".join(f"{_NAMES[kind].lower()} {needs[kind]}+" for kind in doctrine.appeals)
        text = f"You may make {counted(count, 'appeal')}: {odds}. What do you ask for?"
        return ask(register, rule, text, choices) if choices else None
    granted = []
    for kind in picks[0].split("+"):
        die = office.dice.d6()
        granted += [kind] * (die >= needs[kind])
        verdict = "Granted" if die >= needs[kind] else "Refused"
        office.log(
            register,
            rule,
            f"Appeal for {_NAMES[kind].lower()}: needs {needs[kind]}+, rolls {die}. {verdict}.",
        )
    if ships := granted.count("reinforcements"):
        register.reinforcements.append(ships)
    steps = {"refit": "refit", "other": favours.STEP}
    then(register, *(Task(name=steps[kind]) for kind in granted if kind in steps))
    return None


@REGISTER_STEPS.step("refit")
def _refit(office: Desk, register: Register, _task: Task, picks: Picks) -> Prompt | None:
    if picks is None:
        choices = {str(m.id): f"{m.name} ({composition(m)})" for m in register.members if is_capital(m)}
        return ask(register, REFITS, "Which ship is refitted?", choices) if choices else None
    doctrine_of(register).refit(office, register, register.member(picks[0]))
    return None
