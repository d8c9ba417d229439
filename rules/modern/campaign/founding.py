"""A draft gang: starting one, filling it from a list, what is wrong with it, and founding it."""

from rules.core.adopting import Names
from rules.core.company import Task, credit, refuse, tidy_name
from rules.core.errors import RefusalError
from rules.core.names import find
from rules.core.pasted import read_text
from rules.core.transcripts import Entrant
from rules.modern.campaign.book import number
from rules.modern.campaign.kit import cannot_carry, for_sale, wares
from rules.modern.campaign.records import GANG_STEPS, MOST_CARRIED, MOST_FIGHTERS, Desk, Gang, Member
from rules.modern.campaign.trading import COMPOSITION, acquire, sign_on, top_heavy
from rules.modern.campaign.upkeep import least_reputation, types_of
from rules.modern.codex import Listed, codex

RULE = "modern.founding"
LIST_GUIDE = """\
Give each fighter a line: a name, a rank or a house title, and gear. Leaders and Champions may name a skill.
```
Kane, leader: boltgun, mesh armour, Iron Will
Vex, champion: heavy stubber
3 gangers: lasgun, flak armour
```"""
_MOST_REASONS = 30


def new_draft(office: Desk, key: str, name: str, faction: str) -> Gang:
    houses = [(each, house) for house, title in codex().houses.items() for each in (house, title)]
    gang = Gang(
        key=key,
        name=tidy_name(name),
        faction=find(faction, houses, "house"),
        reputation=least_reputation(office),
    )
    credit(gang, number(office, RULE, "credits"), "Founding budget")
    return gang


def add_listed(office: Desk, gang: Gang, listed: Listed) -> Member:
    """At list prices, unchecked."""
    member = sign_on(office, gang, listed.type, listed.name)
    member.skills = list(listed.skills)
    for kind in (*listed.weapons, *listed.gear):
        acquire(office, gang, member, kind)
    return member


def fill_ready_made(office: Desk, gang: Gang) -> None:
    for listed in codex().gangs[gang.faction].fighters:
        add_listed(office, gang, listed)
    refuse(objections(office, gang))


def _id_of(typed: str, names: dict[str, str], what: str) -> str:
    named = [(each, key) for key, name in names.items() for each in (name, key)]
    return Names(named).get(typed) or find(typed, [(name, key) for key, name in names.items()], what)


def _add_entrant(office: Desk, gang: Gang, entrant: Entrant) -> list[str]:
    """Returns what was wrong."""
    types, skills = types_of(gang), {key: each.name for key, each in codex().skills.items()}
    kinds = [(name, key) for key, each in types.items() for name in (each.rank, each.name)]
    try:
        member = sign_on(office, gang, find(entrant.type, kinds, "kind of fighter"), entrant.name)
    except RefusalError as refusal:
        return [f"{entrant.name or entrant.type}: {refusal}"]
    problems = []
    if entrant.xp or entrant.advances or entrant.injuries or entrant.status:
        problems.append("A new fighter has no XP, advances or injuries. Bring a veteran with /gang import.")
    known = {key: each.name for key, each in wares(office.house).items()} | skills
    for word in (*entrant.gear[: MOST_CARRIED + 1], *entrant.skills):
        try:
            key = _id_of(word, known, "item or skill")
        except RefusalError as refusal:
            problems.append(str(refusal))
            continue
        if key in skills:
            member.skills.append(key)
        elif for_sale(key):
            acquire(office, gang, member, key)
        elif all(item.kind != key for item in member.items):
            problems.append(f"The {known[key]} is not for sale.")
    return [f"{member.name}: {each}" for each in problems]


def read_list(office: Desk, gang: Gang, typed: str) -> None:
    titles = [name for each in codex().types.values() for name in (each.rank, each.name)]
    transcript = read_text(typed.removeprefix("\ufeff"), titles)
    if len(transcript.fighters) > MOST_FIGHTERS:
        raise RefusalError(f"A gang can have {MOST_FIGHTERS} fighters.")
    problems = [f"I cannot read this. {line[:60]}" for line in transcript.unread]
    problems += ["A new gang's stash holds only credits."] * bool(transcript.stash)
    for entrant in transcript.fighters:
        problems += _add_entrant(office, gang, entrant)
    refuse([*problems, *objections(office, gang)][:_MOST_REASONS])


def objections(office: Desk, gang: Gang) -> list[str]:
    """Every rule of founding that a draft breaks."""
    leaders, budget = sum(member.rank == "leader" for member in gang.members), number(office, RULE, "credits")
    found = [
        f"A gang has one Leader, not {leaders}." * (leaders != 1),
        COMPOSITION * top_heavy(gang),
        f"It costs {-gang.credits} credits more than the {budget} allowed." * (gang.credits < 0),
    ]
    for member in gang.members:
        burdens = (cannot_carry(gang, member, item, office.house) for item in reversed(member.items))
        found.append(next(filter(None, burdens), ""))
        if len(member.skills) > member.commands:
            found.append(f"{member.name} starts with {'one skill' if member.commands else 'no skills'}.")
    return list(dict.fromkeys(filter(None, found)))


def found(office: Desk, gang: Gang) -> None:
    refuse(objections(office, gang))
    gang.status, gang.purchases = "active", []
    office.log(gang, RULE, f"{gang.name} are founded ({codex().houses[gang.faction]})", heading=True)
    GANG_STEPS.start(office, gang, *(Task(name="first-skill", member=member.id) for member in gang.members))
