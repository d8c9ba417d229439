"""What becomes of a bike that was taken out, on the board or at a table."""

from collections.abc import Mapping

from rules.bikers.bikes import BIKE_OUT
from rules.bikers.campaign import captured
from rules.bikers.campaign.machines import DAMAGE, FIGURES, bike_of, bikes_of, changing, figure_of, remount
from rules.classic.campaign import hooks
from rules.classic.campaign.agenda import Picks, ask, step
from rules.classic.campaign.book import roll_on
from rules.classic.campaign.fighters import knows
from rules.classic.campaign.records import Bout, Captivity, Desk, Gang, Item, Member, Task
from rules.classic.campaign.upkeep import take
from rules.classic.codex import codex
from rules.classic.state import Fighter
from rules.core.menus import Prompt

MECHANIC = "bikers.mechanic"
TABLE = "bike-damage"
RESULTS = {"scrap": "scrap", "captured": "captured", "damaged": "damaged", "laid-up": "misses a game"}
_WORTH_REROLLING = ("scrap", "damaged")


@hooks.FOUGHT.add
def _tow(_office: Desk, _bout: Bout, gang: Gang, own: Mapping[int, Fighter]) -> list[Task]:
    """A casualty's bike waits in the stash while his injury is rolled, so as not to share his fate."""
    for each in bikes_of(gang):
        with changing(each) as machine:
            machine.laid_up = False
    wrecks, towed = [], []
    for member in gang.members:
        fighter, bike = own.get(member.id), bike_of(member)
        wrecked = bool(fighter and fighter.tallies.get(BIKE_OUT))
        if fighter and bike and (wrecked or fighter.condition == "out"):
            take(gang, bike)
            gang.stash.append(bike)
            towed.append(Task(name="bikers/remount", member=member.id, numbers=[bike.id]))
            wrecks += [Task(name="bikers/wreck", member=member.id, numbers=[bike.id])] * wrecked
    return [*[Task(name="bikers/damage")] * bool(wrecks), *wrecks, *towed]


def _rider(gang: Gang, task: Task) -> Member:
    return next(each for each in (*gang.members, *gang.former) if each.id == task.member)


def _towed(gang: Gang, task: Task) -> Item | None:
    return next((item for item in gang.stash if item.id == task.numbers[0]), None)


@step("bikers/damage")
def _roll(office: Desk, gang: Gang, _task: Task, picks: Picks) -> Prompt | None:
    """It writes each result in the word of that bike's own step, and a re-roll's Mechanic in its via."""
    wrecks = {str(each.numbers[0]): each for each in gang.agenda if each.name == "bikers/wreck"}
    used = [each.via for each in wrecks.values()]
    mechanics = [each for each in gang.present if knows(each, "mechanic") and str(each.id) not in used]
    if picks == ["none"]:
        return None
    if picks is None:
        for wreck in wrecks.values():
            die, wreck.word = codex(office.house).tables[TABLE].roll(office.dice)
            text = f"Bike damage roll for {_rider(gang, wreck).name}'s bike: {die}, {RESULTS[wreck.word]}."
            office.log(gang, DAMAGE, text, wreck.member)
    elif mechanics:
        wreck, mechanic = wrecks[picks[0]], mechanics.pop(0)
        rolls, result = roll_on(office, TABLE, lambda each: each != "captured")
        wreck.word, wreck.via = result or wreck.word, str(mechanic.id)
        text = (
            f"{mechanic.name} re-rolls for {_rider(gang, wreck).name}'s bike: {rolls}, {RESULTS[wreck.word]}."
        )
        office.log(gang, MECHANIC, text, wreck.member)
    bad = {
        key: f"{_rider(gang, each).name}'s bike: {RESULTS[each.word]}"
        for key, each in wrecks.items()
        if each.word in _WORTH_REROLLING and not each.via
    }
    if not (mechanics and bad):
        return None
    text = f"{mechanics[0].name} is a Mechanic, and may re-roll one result. The second roll stands."
    return ask(gang, MECHANIC, text, {**bad, "none": "Keep them all"})


@step("bikers/wreck")
def _suffer(office: Desk, gang: Gang, task: Task, _picks: Picks) -> None:
    bike, rider = _towed(gang, task), _rider(gang, task)
    if bike is None:
        return
    if task.word == "scrap":
        take(gang, bike)
    elif task.word == "captured":
        _capture(office, gang, rider, bike)
    elif task.word == "damaged":
        rolls, key = roll_on(office, "damaged-bike")
        with changing(bike) as machine:
            machine.change(key, -(figure_of(bike, key, office.house) > 1))
        now = f"{key.upper()}{figure_of(bike, key, office.house)}"
        text = f"{rider.name}'s bike rolls {rolls}: its {FIGURES[key]} is damaged, leaving {now}."
        office.log(gang, DAMAGE, text, rider.id)
    else:
        with changing(bike) as machine:
            machine.laid_up = True


def _capture(office: Desk, gang: Gang, rider: Member, bike: Item) -> None:
    after, captor = gang.aftermath, office.rosters.get(gang.aftermath.enemy)
    if captor is None or captor.status == "disbanded":
        office.log(gang, DAMAGE, f"{after.enemy_name} keep nothing: {rider.name}'s bike is found.", rider.id)
        return
    take(gang, bike)
    held = Captivity(holder=captor.key, holder_name=captor.name, since=gang.games)
    with captured.changing(gang) as prizes:
        prizes.append(captured.Prize(bike=bike, rider=rider.id, rider_name=rider.name, held=held))
    office.log(gang, DAMAGE, f"{rider.name}'s bike is held by {captor.name}.", rider.id, other=captor)


@step("bikers/remount")
def _remount(office: Desk, gang: Gang, task: Task, _picks: Picks) -> None:
    if bike := _towed(gang, task):
        remount(office, gang, bike, task.member)
