"""Taking a finished battle into the campaign, whether it was played on the board or reported from a table."""

from itertools import chain

from rules.classic.campaign import hooks
from rules.classic.campaign.agenda import Picks, run, step, then
from rules.classic.campaign.before import DOUBLE_XP, OUTLAW_RULE, PAID_JOB
from rules.classic.campaign.book import book, number
from rules.classic.campaign.bouts import both
from rules.classic.campaign.captives import strip
from rules.classic.campaign.fighters import armament, rating_of
from rules.classic.campaign.goods import name_of, ware_of
from rules.classic.campaign.injuries import count_the_dead
from rules.classic.campaign.records import Aftermath, Bout, Casualty, Desk, Gang, Member, Task
from rules.classic.campaign.territory import best_first, described
from rules.classic.campaign.upkeep import take
from rules.classic.campaign.ways import ways_of
from rules.classic.experience import itemised
from rules.classic.missions import missions
from rules.classic.state import BattleState, Fighter
from rules.core.errors import RefusalError
from rules.core.reports import close

_LOST = "classic.lost-weapons"
_ECONOMY = (
    "work",
    "forage",
    "contacts",
    "wanted",
    "profit",
    "feed",
    "paid",
    "settlers",
    "inventors",
    "scouting",
    "rare-trade",
)


def conclude(office: Desk, bout: Bout, state: BattleState) -> None:
    if state.result is None:
        raise RefusalError("This match is not waiting for that result.")
    winner = state.result.winner
    close(office, bout, winner, state.result.rule, missions()[bout.scenario].scenario.name)
    bout.report, bout.engagement = None, None
    hooks.DECIDED.all(office, bout)
    if state.turn:
        _run_sequences(office, bout, state)
    else:
        text = "It was given up before the first turn, so nobody rolls for injuries, experience or income."
        first, second = both(office, bout, bout.winner or "")
        office.log(first, "classic.walkover", text, other=second)
        if winner == 0:
            _free_captive(office, bout)
    bout.stand_in = None


def _run_sequences(office: Desk, bout: Bout, state: BattleState) -> None:
    """Both gangs' injuries come first, because captives and kills bear on the other gang's later steps."""
    gangs = both(office, bout)
    players = [gang for gang in gangs if gang is not bout.stand_in]
    for gang in players:
        _open_sequence(office, bout, state, bout.rosters.index(gang.key))
    _spoils(office, bout, state)
    later = {gang.key: gang.agenda for gang in players}
    for gang in players:
        gang.agenda = [Task(name="injuries")]
    for side, gang in enumerate(gangs):
        if gang is bout.stand_in:
            foes = {each.id for each in state.fighters if each.side != side}
            fallen = [each for each in state.fighters if each.side == side and each.condition == "out"]
            names = [each.name for each in fallen if each.taken_out_by in foes and not each.device]
            count_the_dead(office, gangs[1 - side], names)
        else:
            run(office, gang)
    for gang in (gang for gang in players if gang.status != "disbanded"):
        economy = () if ways_of(gang).no_economy else _ECONOMY
        steps = ways_of(gang).sequence(["need-territory", *economy, "close-sequence"])
        gang.agenda += later[gang.key]
        gang.agenda += [Task(name=name) for name in steps]
        run(office, gang)


def _member_id(gang: Gang, fighter: Fighter) -> int | None:
    owner, _, member = fighter.key.partition("/")
    return int(member) if owner == gang.key and gang.member(int(member)) else None


def _open_sequence(office: Desk, bout: Bout, state: BattleState, side: int) -> None:
    gang, enemy = both(office, bout, bout.rosters[side])
    fielded = [fighter for fighter in state.fighters if fighter.side == side and not fighter.device]
    own = {member: fighter for fighter in fielded if (member := _member_id(gang, fighter)) is not None}
    foes = {fighter.id: fighter for fighter in state.fighters if fighter.side != side}
    chief = enemy.leader or next(iter(enemy.members), None)
    times, doubled = (2, ["all doubled"]) if DOUBLE_XP in bout.conditions else (1, [])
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
        earned_for={member: ", ".join([itemised(each.experience), *doubled]) for member, each in own.items()},
        loot=state.spoils.loot[side],
        raided=state.spoils.raided == side,
        income=state.spoils.income[side],
    )
    for each in (each for each in gang.members if each.id in own):
        each.games += 1
        _lose_weapons(office, gang, each, own[each.id])
    table = book(office.house).underdog
    gaps = [least for least in table if least <= state.ratings[1 - side] - state.ratings[side]]
    if gaps:
        won, row = bout.winner == gang.key, table[max(gaps)]
        after.underdog = row["win" if won else "loss"]
        if won and not ways_of(gang).no_economy:
            after.income += row["credits"]
            office.log(
                gang,
                "classic.giant-killer",
                f"{gang.name} are giant killers, and add {row['credits']} to their income.",
            )
    if PAID_JOB in bout.conditions and gang.key == bout.attacker:
        die, each_pip = office.dice.d6(), number(office, OUTLAW_RULE, "job-credits")
        after.income += die * each_pip
        office.log(gang, OUTLAW_RULE, f"{gang.name} are paid {die * each_pip} for the job (D6x{each_pip}).")
    guests = [fighter.kind for fighter in fielded if not fighter.key]
    gang.agenda = list(chain(*hooks.FOUGHT.all(office, bout, gang, own)))
    gang.agenda += [Task(name=name) for name in ("experience", "advances")]
    ways_of(gang).fought(office, gang, guests, bool(own))


def _lose_weapons(office: Desk, gang: Gang, member: Member, fighter: Fighter) -> None:
    ruined = ("destroyed", "exploded") if number(office, _LOST, "exploded") else ("destroyed",)
    if rule := ways_of(gang).self_repair:
        if names := [weapon.name for weapon in fighter.weapons if weapon.lost in ruined]:
            office.log(gang, rule, f"{member.name}'s suit repairs its {', '.join(names)}.", member.id)
        return
    for (item, _), weapon in zip(armament(member, office.house), fighter.weapons, strict=False):
        if weapon.lost in ruined and weapon.rule == ware_of(item, office.house).rule:
            take(gang, item)
            office.log(gang, _LOST, f"{member.name} has lost a weapon for good: {name_of(item)}.", member.id)


def _casualty(member: int, fighter: Fighter, culprit: Fighter | None) -> Casualty:
    if culprit is None:
        return Casualty(member=member)
    seized = culprit.kind == "bounty-hunter" and fighter.taken_out_close
    stunned = not seized and fighter.taken_out_with == "classic.power-maul"
    return Casualty(
        member=member, by=culprit.key, by_name=culprit.name, by_enemy=True, seized=seized, stunned=stunned
    )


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
    if spoils.raided is not None and not ways_of(gangs[spoils.raided]).no_economy:
        victim = gangs[spoils.raided]
        for territory in best_first(victim.territories, office.house)[:1]:
            text = f"{described(territory, office.house)} is wrecked, and cannot be worked this time."
            office.log(victim, "classic.the-raid", text)
        for item in [item for item in victim.stash if item.kind == "auto-repairer"]:
            take(victim, item)
            office.log(victim, "classic.auto-repairer", "The raid destroys their auto-repairer.")
    if spoils.rescued:
        _free_captive(office, bout)


def _free_captive(office: Desk, bout: Bout) -> None:
    gangs = both(office, bout)
    for member in gangs[0].members:
        if gangs[0].key_of(member) == bout.captive:
            member.captivity = None
            strip(office, member, gangs[1])
            text = f"{member.name} is rescued. {gangs[1].name} keep his gear."
            office.log(gangs[0], "classic.captives", text, member.id, other=gangs[1])


@step("paid")
def _paid(_office: Desk, gang: Gang, _task: Task, _picks: Picks) -> None:
    then(gang, *chain(*hooks.PAID.all(gang)))


@step("close-sequence")
def _close(office: Desk, gang: Gang, _task: Task, _picks: Picks) -> None:
    gang.after = None
    office.log(
        gang, "classic.rating", f"{gang.name} now rate {rating_of(gang)}, and are ready for another game."
    )
