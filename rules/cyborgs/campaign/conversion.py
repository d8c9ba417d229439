"""What the Doctor does with prisoners: converting them, and taking their bionics."""

from collections.abc import Iterator

from rules.classic.campaign.agenda import Picks, ask, start, step
from rules.classic.campaign.book import number
from rules.classic.campaign.captives import held_by, plunder, strip
from rules.classic.campaign.cards import injury_name
from rules.classic.campaign.fighters import band_of, felt
from rules.classic.campaign.goods import is_implant, name_of, part_of
from rules.classic.campaign.records import MOST_FIGHTERS, Desk, Gang, Item, Member, Task
from rules.classic.campaign.upkeep import depart, enrol, in_match, pay, too_dear
from rules.classic.codex import codex
from rules.core.menus import Node, Prompt
from rules.core.names import either
from rules.cyborgs.campaign.cult import CYBORG, ZOMBIE, cannot_operate, doctor_away

RULE = "cyborgs.conversion"
HARVEST = "cyborgs.captured-bionics"


def _bionics(member: Member) -> list[Item]:
    return [item for item in member.items if part_of(item)]


def _seize(office: Desk, cult: Gang, member: Member, items: list[Item]) -> None:
    member.items = [item for item in member.items if item not in items]
    plunder(office, cult, items)


def _enrol(office: Desk, cult: Gang, kind: str, name: str) -> Member:
    """He keeps his name, unless the cult has it already."""
    taken = any(member.name.casefold() == name.casefold() for member in cult.members)
    return enrol(cult, kind, "" if taken else name, codex(office.house).types[kind].cost)


def _raise_zombie(office: Desk, cult: Gang, name: str) -> None:
    zombie = _enrol(office, cult, ZOMBIE, name)
    office.log(cult, RULE, f"{zombie.name} rises as a Cyber Zombie of {cult.name}.", zombie.id)


def _kill(office: Desk, cult: Gang, owner: Gang, patient: Member, text: str, fate: str) -> None:
    strip(office, patient, cult)
    if not cannot_operate(cult):
        _seize(office, cult, patient, _bionics(patient))
    office.log(owner, RULE, text, patient.id, other=cult)
    depart(office, owner, patient, fate)


def _make_cyborg(office: Desk, cult: Gang, patient: Member) -> None:
    strip(office, patient, cult)
    cyborg, body = _enrol(office, cult, CYBORG, patient.name), patient.model_copy(deep=True)
    cyborg.origin, cyborg.advances, cyborg.traits = body.origin, body.advances, body.traits
    cyborg.injuries, cyborg.xp, cyborg.games = body.injuries, body.xp, body.games
    cyborg.unlisted, cyborg.notes = body.unlisted, body.notes
    cyborg.band = min(body.band, band_of(cult, body.xp, office.house))
    cyborg.items = [item.model_copy(update={"id": cult.new_id()}) for item in body.items]
    office.log(cult, RULE, f"{cyborg.name} joins {cult.name} as a Cyborg, with only a knife.", cyborg.id)


def nodes(office: Desk, cult: Gang, owner: Gang, patient: Member) -> Iterator[Node]:
    price, name = number(office, RULE, "credits"), patient.name

    def quick(_typed: str) -> None:
        text = f"{cult.name} convert {name} the quick way, which kills him."
        _kill(office, cult, owner, patient, text, f"made a Cyber Zombie by {cult.name}")
        _raise_zombie(office, cult, name)

    def slow(_typed: str) -> None:
        pay(cult, price, f"Converting {name}")
        die = office.dice.d6()
        lead = f"{cult.name} convert {name} the slow way, for {price} credits: needs 2+, rolls {die}."
        if die == 1:
            _kill(office, cult, owner, patient, f"{lead} He dies.", f"died under the knife of {cult.name}")
            start(office, cult, Task(name="cyborgs/corpse", word=name))
        else:
            office.log(owner, RULE, f"{lead} He is their Cyborg now.", patient.id, other=cult)
            _make_cyborg(office, cult, patient)
            depart(office, owner, patient, f"made a Cyborg by {cult.name}")

    def harvest(_typed: str) -> None:
        start(office, cult, Task(name="cyborgs/harvest", roster=owner.key, member=patient.id))

    barred = doctor_away(cult) or f"A gang can have {MOST_FIGHTERS} fighters." * (
        len(cult.members) >= MOST_FIGHTERS
    )
    final = f"{owner.name} will lose {name} for good."
    yield Node("zombie", "Make a Cyber Zombie", "Free", do=quick, warning=final, barred=barred)
    detail = f"{price} credits · keeps his profile and skills · dies on a 1"
    yield Node(
        "cyborg", "Make a Cyborg", detail, do=slow, warning=final, barred=barred or too_dear(cult, price)
    )
    if bionics := _bionics(patient):
        yield Node(
            "harvest",
            "Take his bionics",
            ", ".join(map(name_of, bionics)),
            do=harvest,
            warning=f"{name} will then go home.",
            barred=cannot_operate(cult),
        )


@step("cyborgs/corpse")
def _corpse(office: Desk, cult: Gang, task: Task, picks: Picks) -> Prompt | None:
    if picks is None:
        choices = {"zombie": "Make a Cyber Zombie", "no": "Leave him dead"}
        return ask(cult, RULE, f"{task.word} died on the table. The body would still serve.", choices)
    if picks[0] == "zombie":
        _raise_zombie(office, cult, task.word)
    return None


@step("cyborgs/harvest")
def _harvest(office: Desk, cult: Gang, task: Task, picks: Picks) -> Prompt | None:
    """He may have been ransomed, or his gang have begun a match, while the question waited."""
    found = [
        pair for pair in held_by(office, cult) if (pair[0].key, pair[1].id) == (task.roster, task.member)
    ]
    if not found or in_match(found[0][0]):
        office.log(
            cult, HARVEST, "The operation is called off: the prisoner is gone, or his gang is in a match."
        )
        return None
    owner, patient = found[0]
    gear = {str(item.id): item for item in patient.items if not is_implant(item)}
    if picks is None:
        choices = {key: name_of(item).capitalize() for key, item in gear.items()}
        text = f"What else of {patient.name}'s do you keep?"
        return Prompt(
            roster=cult.key,
            rule=HARVEST,
            text=text,
            choices=choices,
            most=max(1, len(gear)),
            usual=list(gear),
        )
    taken, before = [*_bionics(patient), *(gear[key] for key in picks if key in gear)], felt(patient)
    text = f"{cult.name} send {patient.name} home without his {either(list(map(name_of, taken)), 'and')}."
    _seize(office, cult, patient, taken)
    patient.captivity = None
    if returned := [injury_name(each) for each in felt(patient) if all(each is not old for old in before)]:
        text += f" He suffers again: {'; '.join(returned)}."
    office.log(owner, HARVEST, text, patient.id, other=cult)
    return None
