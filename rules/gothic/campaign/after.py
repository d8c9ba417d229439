"""After a game: spoils, renown, promotion, experience, repairs and appeals, in that order."""

from math import ceil

from rules.core.company import Task, credit
from rules.core.errors import RefusalError
from rules.core.menus import Prompt
from rules.core.names import counted
from rules.core.reports import close
from rules.core.sequences import Picks, ask, both, then
from rules.gothic.campaign import experience, favours, fielding, founding, repairs
from rules.gothic.campaign.before import SCENARIOS, scenario_name
from rules.gothic.campaign.book import book, rank_of
from rules.gothic.campaign.doctrine import doctrine_of
from rules.gothic.campaign.experience import Service
from rules.gothic.campaign.records import REGISTER_STEPS, Desk, Encounter, Register
from rules.gothic.codex import codex
from rules.gothic.fleets.lists import lists
from rules.gothic.fleets.register import RANKED, Design, Member
from rules.gothic.fleets.values import is_capital, vessels_of
from rules.gothic.state import BattleState, Ship
from rules.gothic.victory import squadron_crippled

RENOWN = "gothic.renown"
PROMOTIONS = "gothic.promotions"


def conclude(office: Desk, match: Encounter, state: BattleState) -> None:
    if state.result is None:
        raise RefusalError("This match is not waiting for that result.")
    sides, winner = both(office, match), state.result.winner
    close(office, match, winner, state.result.rule, scenario_name(match.scenario))
    real = [side for side, register in enumerate(sides) if register is not match.stand_in]
    match.report = match.engagement = match.stand_in = None
    for register in sides:
        register.subplot = ""
    if not state.turn:
        text = "It was given up before the first turn, so nothing is won, lost or learnt."
        office.log(sides[0], SCENARIOS, text, other=sides[1])
        return
    supplying = _spoils(office, match, sides, winner)
    before = [register.renown for register in sides]
    for side in real:
        register = sides[side]
        register.games += 1
        register.favours = [each for each in register.favours if not fielding.spent(match, side, each.kind)]
        _take_renown(office, register, match, _deeds(match, state, side, before[1 - side] > before[side]))
        repairs.bring_back(office, register)
        _come_home(office, register, [ship for ship in state.ships.values() if ship.side == side])
        repairs.earn(office, register, supplying[side])
        if favours.holds(register, favours.DRILL):
            register.agenda.append(Task(name="favour-ship", word=favours.DRILL, member=1))
        REGISTER_STEPS.start(office, register, Task(name="appeals"), Task(name="close-sequence"))


def _spoils(
    office: Desk, match: Encounter, sides: tuple[Register, Register], winner: int | None
) -> list[list[str]]:
    """The systems that each side draws repairs from this time."""
    attacker, defender = sides
    supplying = [list(attacker.systems), list(defender.systems)]
    if winner != 0 or doctrine_of(attacker).raider:
        return supplying
    supplying[0].append(match.system)
    if match.contested and match.system in supplying[1]:
        supplying[1].remove(match.system)
    name = book().systems[match.system].name.lower()
    text = f"{attacker.name} plunders the {name}, and counts it for these repairs only."
    if match.kind == "battle":
        attacker.systems, defender.systems = map(list, supplying)
        text = f"{attacker.name} takes the {name}."
    office.log(attacker, founding.SYSTEMS, text, other=defender)
    return supplying


def _deeds(match: Encounter, state: BattleState, side: int, outranked: bool) -> dict[str, int]:
    assert state.result
    own, enemy, winner = state.fleets[side], state.fleets[1 - side], state.result.winner
    lost = sum(
        ship.lost and ship.capital and bool(ship.key) for ship in state.ships.values() if ship.side == side
    )
    deeds = {
        f"winning a {match.kind}": (1 if match.kind == "raid" else 2) * (winner == side),
        counted(own.victory_points, "victory point"): ceil(own.victory_points / 100),
        f"{counted(own.hulks_captured, 'hulk')} captured": own.hulks_captured,
        "a more renowned enemy": int(outranked),
        "a dearer enemy fleet": (2 if winner == side else 1) * (enemy.points > own.points),
        "losing": -(winner == 1 - side),
        f"{counted(lost, 'capital ship')} lost": -lost,
    }
    if own.subplot and own.subplot.rule:
        plot = codex(state.house).subplots[own.subplot.rule]
        verb = "completing" if own.subplot.won else "failing"
        deeds[f"{verb} {plot.name}"] = plot.success if own.subplot.won else plot.failure
    return {why: change for why, change in deeds.items() if change}


def _take_renown(office: Desk, register: Register, match: Encounter, deeds: dict[str, int]) -> None:
    before, rank = register.renown, rank_of(register, office.house)
    credit(register, max(1 - before, sum(deeds.values())), scenario_name(match.scenario))
    told = ", ".join(f"{change:+d} {why}" for why, change in deeds.items()) or "no change"
    office.log(register, RENOWN, f"Renown of {register.name}: {before} to {register.renown} ({told}).")
    if (now := rank_of(register, office.house)) != rank:
        post = f"Its commander is now {now.title}, Ld {now.leadership}, with" if now.title else "It now has"
        rule = doctrine_of(register).rule(PROMOTIONS)
        office.log(register, rule, f"{post} {counted(now.rerolls, 're-roll')}.")
    register.agenda.append(Task(name="marks"))


@REGISTER_STEPS.step("marks")
def _marks(office: Desk, register: Register, task: Task, picks: Picks) -> Prompt | None:
    """One at a time, until the commander has as many as his rank gives."""
    ranked = any(member.officer == RANKED for member in register.members)
    short = rank_of(register, office.house).marks * ranked - len(register.marks)
    if picks is None:
        known = lists().lists[register.faction].marks
        among = [mark for mark in known if mark not in register.marks] if short > 0 else register.marks
        text = f"Which mark does your commander {'gain' if short > 0 else 'lose'}?"
        choices = {mark: codex().traits[mark].name for mark in among}
        return ask(register, PROMOTIONS, text, choices) if short and choices else None
    (register.marks.append if short > 0 else register.marks.remove)(picks[0])
    text = f"The commander {'gains' if short > 0 else 'loses'} the {codex().traits[picks[0]].name}."
    office.log(register, PROMOTIONS, text)
    then(register, task.model_copy())
    return None


def _come_home(office: Desk, register: Register, ships: list[Ship]) -> None:
    for member in list(register.members):
        own = {int(ship.key.split("/")[1]): ship for ship in ships if ship.key.startswith(f"{member.id}/")}
        if not own:
            continue
        member.games += 1
        if all(ship.lost for ship in own.values()):
            _replace(office, register, member)
            continue
        most = min(vessel.final_profile.hits for vessel in vessels_of(member, office.house)) - 1
        for place, ship in own.items():
            damage = 0 if ship.lost else ship.profile.hits - ship.hits
            member.ships[place].lost = ship.lost
            member.ships[place].damage = min(damage, most) if ship.capital else damage
        fought = list(own.values())
        newly = fought[0].was_crippled if is_capital(member) else squadron_crippled(fought)
        doctrine_of(register).learn(office, register, Service(member, newly or fought[0].crippled, newly))


def _replace(office: Desk, register: Register, member: Member) -> None:
    heir = Member(
        id=register.new_id(),
        name=founding.free_name(register, member),
        ships=[Design(hull=ship.hull, fittings=list(ship.fittings)) for ship in member.ships],
        leadership=None if member.leadership is None else experience.RAW,
        **member.model_dump(include={"squadron", "officer", "marks", "rerolls"}),
    )
    register.members[register.members.index(member)] = heir
    member.fate = "Destroyed"
    register.former.append(member)
    crew = f", at Ld {heir.leadership}" * bool(heir.leadership)
    office.log(
        register,
        experience.RULE,
        f"{member.name} is destroyed. {heir.name} takes its place{crew}.",
        member.id,
    )


@REGISTER_STEPS.step("close-sequence")
def _close(office: Desk, register: Register, _task: Task, _picks: Picks) -> None:
    due = ["take reinforcements"] * bool(register.reinforcements)
    due += ["repair or withdraw damaged ships"] * any(member.repairs_needed for member in register.members)
    more = f" In /fleet menu: {', and '.join(due)}." * bool(due)
    office.log(register, RENOWN, f"{register.name} is ready for another game.{more}")
