"""Taking a finished battle into the campaign, whether it was played on the board or reported from a table."""

from rules.classic.campaign.agenda import Picks, run, step
from rules.classic.campaign.before import DOUBLE_XP, OUTLAW_RULE, PAID_JOB
from rules.classic.campaign.book import book, number
from rules.classic.campaign.bouts import both
from rules.classic.campaign.captives import strip
from rules.classic.campaign.fighters import rating_of
from rules.classic.campaign.records import Aftermath, Bout, Casualty, Desk, Gang, Task
from rules.classic.campaign.territory import best_first, described
from rules.classic.campaign.upkeep import take
from rules.classic.campaign.ways import ways_of
from rules.classic.missions import missions
from rules.classic.state import BattleState, Fighter
from rules.core.errors import RefusalError

_ECONOMY = (
    "work",
    "forage",
    "contacts",
    "wanted",
    "profit",
    "feed",
    "settlers",
    "inventors",
    "scouting",
    "rare-trade",
)


def conclude(office: Desk, bout: Bout, state: BattleState) -> None:
    """A battle conceded before its first turn is a result, and nothing more."""
    if bout.stage not in ("ready", "report") or state.result is None:
        raise RefusalError("This match is not waiting for that result.")
    gangs, winner = both(office, bout), state.result.winner
    bout.stage, bout.prompt, bout.report, bout.engagement = "done", None, None, None
    bout.winner = None if winner is None else gangs[winner].key
    verdict = "draw with" if winner is None else "beat"
    first, second = gangs[::-1] if winner else gangs
    text = f"{missions()[bout.scenario].scenario.name}: {first.name} {verdict} {second.name}"
    office.log(first, state.result.rule, text, other=second, heading=True)
    for side, gang in enumerate(gangs):
        gang.engaged = False
        if state.turn:
            _open_sequence(office, bout, state, side)
    if state.turn:
        _spoils(office, bout, state)
        for gang in gangs:
            if gang is not bout.stand_in:
                economy = () if ways_of(gang).no_economy else _ECONOMY
                gang.agenda += [Task(name=name) for name in ("need-territory", *economy, "close-sequence")]
                run(office, gang)
    bout.stand_in = None


def _member_id(gang: Gang, fighter: Fighter) -> int | None:
    owner, _, member = fighter.key.partition("/")
    return int(member) if owner == gang.key and gang.member(int(member)) else None


def _open_sequence(office: Desk, bout: Bout, state: BattleState, side: int) -> None:
    gang, enemy = both(office, bout, bout.rosters[side])
    fielded = [fighter for fighter in state.fighters if fighter.side == side and not fighter.device]
    own = {member: fighter for fighter in fielded if (member := _member_id(gang, fighter)) is not None}
    foes = {fighter.id: fighter for fighter in state.fighters if fighter.side != side}
    chief = enemy.leader or next(iter(enemy.members), None)
    times = 2 if DOUBLE_XP in bout.conditions else 1
    gang.games += 1
    gang.after = after = Aftermath(
        enemy=enemy.key,
        enemy_name=enemy.name,
        enemy_faction=enemy.faction,
        enemy_leader=enemy.key_of(chief) if chief else enemy.key,
        enemy_leader_name=chief.name if chief else "the leader",
        casualties=[
            _casualty(member, fighter, foes.get(fighter.taken_out_by or ""))
            for member, fighter in own.items()
            if fighter.condition == "out"
        ],
        experience={
            member: times * sum(award.points for award in fighter.experience)
            for member, fighter in own.items()
            if fighter.experience
        },
        loot=state.spoils.loot[side],
        raided=state.spoils.raided == side,
        income=state.spoils.income[side],
    )
    for each in gang.members:
        each.games += each.id in own
    table = book(office.house).underdog
    gaps = [least for least in table if least <= state.ratings[1 - side] - state.ratings[side]]
    if gaps:
        won, row = bout.winner == gang.key, table[max(gaps)]
        after.underdog = row["win" if won else "loss"]
        if won and not ways_of(gang).no_economy:
            after.income += row["credits"]
            office.log(
                gang, "classic.giant-killer", f"{gang.name} are giant killers: {row['credits']} more income."
            )
    if PAID_JOB in bout.conditions and gang.key == bout.attacker:
        fee = office.dice.d6() * number(office, OUTLAW_RULE, "job-credits")
        after.income += fee
        office.log(gang, OUTLAW_RULE, f"{gang.name} are paid {fee} for the job.")
    guests = [fighter.kind for fighter in fielded if not fighter.key]
    gang.agenda = [Task(name=name) for name in ("injuries", "experience", "advances")]
    ways_of(gang).fought(office, gang, guests, bool(own))


def _casualty(member: int, fighter: Fighter, culprit: Fighter | None) -> Casualty:
    if culprit is None:
        return Casualty(member=member)
    seized = culprit.kind == "bounty-hunter" and fighter.taken_out_close
    return Casualty(member=member, by=culprit.key, by_name=culprit.name, by_enemy=True, seized=seized)


def _spoils(office: Desk, bout: Bout, state: BattleState) -> None:
    gangs, spoils = both(office, bout), state.spoils
    if spoils.seizes is not None and gangs[1 - spoils.seizes].territories:
        victor, loser = gangs[spoils.seizes], gangs[1 - spoils.seizes]
        territory = loser.territories.pop(office.dice.pick(range(len(loser.territories))))
        text = f"{victor.name} take {described(territory, office.house)} from {loser.name}."
        office.log(victor, "classic.territory", text, other=loser)
        victor.agenda.append(Task(name="gain-territory", word=territory))
    if spoils.new_camp:
        gangs[1].territories = []
        gangs[1].agenda.append(Task(name="settle", word=spoils.new_camp))
    if spoils.raided is not None:
        victim = gangs[spoils.raided]
        for territory in best_first(victim.territories, office.house)[:1]:
            text = f"{described(territory, office.house)} is wrecked, and cannot be worked this time."
            office.log(victim, "classic.the-raid", text)
        for item in [item for item in victim.stash if item.kind == "auto-repairer"]:
            take(victim, item)
            office.log(victim, "classic.auto-repairer", "The raid destroys their auto-repairer.")
    for member in gangs[0].members:
        if spoils.rescued and gangs[0].key_of(member) == bout.captive:
            member.captivity = None
            strip(office, member, gangs[1])
            text = f"{member.name} is rescued. {gangs[1].name} keep his gear."
            office.log(gangs[0], "classic.captives", text, member.id, other=gangs[1])


@step("close-sequence")
def _close(office: Desk, gang: Gang, _task: Task, _picks: Picks) -> None:
    gang.after = None
    office.log(
        gang, "classic.rating", f"{gang.name} now rate {rating_of(gang)}, and are ready for another game."
    )
