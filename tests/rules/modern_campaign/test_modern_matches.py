import pytest

from rules.core.dice import SeededDice
from rules.core.engine import Concede
from rules.core.errors import RefusalError
from rules.games import game
from rules.modern.campaign.records import Item
from rules.modern.profiles import Mode, Weapon
from tests.support.league import d66, member, named, names
from tests.support.modern_league import MODERN, ModernLeague, rivals


def on_the_board(league, match):
    return game("modern").start(MODERN.battle_setup(league.office, match), SeededDice("set-up"))[0]


def concede(league, match, state, side, *faces):
    game("modern").play(state, side, Concede(), league.office.dice)
    league.roll(*faces)
    MODERN.conclude(league.office, match, type(state).model_validate_json(state.model_dump_json()))


@pytest.mark.rule("modern.matches")
def test_a_match_locks_both_gangs_and_one_given_up_at_set_up_rolls_nothing():
    league, dogs, rats = rivals()
    match = league.meet(dogs, rats)
    assert (match.stage, match.scenario) == ("ready", "water-guild")
    for refused in (
        lambda: league.do(rats, "recruit", "juve"),
        lambda: league.meet(dogs, None),
        lambda: league.correct(dogs, "credits", 1),
        lambda: MODERN.export(dogs),
        lambda: MODERN.disband(league.office, dogs),
    ):
        with pytest.raises(RefusalError, match="a match"):
            refused()
    state = on_the_board(league, match)
    state.turn = 0
    concede(league, match, state, 0)
    assert (match.winner, dogs.engaged, dogs.credits, dogs.games) == ("rats", False, 665, 0)


@pytest.mark.rule("modern.rewards", "modern.table-report", "modern.reputation")
def test_a_table_report_pays_the_scenario_s_rewards():
    league, dogs, rats = rivals()
    bounty, slayer_xp, fame, caskets = (2, 5), 3, 5, (1, 3, 6)
    match = league.play(
        dogs, rats, *bounty, slayer_xp, fame, *caskets, slayer="Tor", caskets=(1, 2), found=("7 credits", "")
    )
    assert (match.winner, dogs.titles, rats.titles) == (
        "dogs",
        ["Slayer of the Larvae"],
        ["Looters of the Pond"],
    )
    assert (dogs.credits, rats.credits) == (665 + 70 + 10 + 7 + 40, 755 + 20 + 30 + 40)
    assert (dogs.reputation, rats.reputation, member(dogs, "Tor").xp) == (2 + 3, 2 + 1, 1 + 2)
    assert "Titles: Slayer of the Larvae" in MODERN.card(dogs, {}).lines


@pytest.mark.rule("modern.reputation")
def test_gains_come_before_losses_and_the_floor_is_one_with_the_settlement_s():
    league, dogs, rats = rivals()
    league.play(dogs, rats, bottled=(0, 1), caskets=(1, 0))
    assert (dogs.reputation, rats.reputation) == (2, 2)
    league.correct(rats, "reputation", 5)
    match = league.play(dogs, rats, ending="conceded-1")
    assert (match.winner, rats.reputation) == ("dogs", 4)


@pytest.mark.rule("modern.table-report")
@pytest.mark.parametrize(
    ("ending", "winner"), [("played", "dogs"), ("left-0", "rats"), ("conceded-0", "rats")]
)
def test_the_gang_with_more_caskets_does_not_win_if_it_left_the_field(ending, winner):
    league, dogs, rats = rivals()
    assert league.play(dogs, rats, ending=ending, caskets=(2, 1)).winner == winner


@pytest.mark.rule("modern.table-report")
def test_a_table_report_works_out_experience():
    league, dogs, rats = rivals()
    league.play(dogs, rats, out=["Boss", "Grub"], by="Kane", reserve=["Pip"], xp=("Vex 2, tor", ""))
    assert [each.xp for each in dogs.members] == [1 + 3 + 2, 1 + 1, 1 + 2, 1, 0]
    assert (member(dogs, "Kane").kills, member(dogs, "Pip").games) == (2, 0)


@pytest.mark.rule("modern.table-report")
def test_the_opponent_sees_the_whole_report_and_a_dispute_changes_nothing():
    league, dogs, rats = rivals()
    match = league.meet(dogs, rats)
    before = dogs.model_dump()
    league.fill_report(match, out=["Grub"], by="Vex", down=["Pip"], bottled=[1], slayer="Tor", caskets=(4, 2))
    assert match.prompt.roster == "rats"
    for told in (
        "Dogs won",
        "Grub (by Vex)",
        "seriously injured: Pip",
        "Rats: bottled out",
        "slayer: Tor; caskets: 4",
    ):
        assert told in match.prompt.text
    league.reply(match, "dispute")
    assert (match.stage, match.report, dogs.model_dump()) == ("ready", None, before)


@pytest.mark.parametrize(
    ("report", "complaint"),
    [
        ({"caskets": (4, 3)}, "not one of the choices"),
        ({"reserve": ["Boss", "Grub", "Slug"]}, "Somebody of Rats took part"),
        ({"xp": ("Grub 1", "")}, 'no fighter called "Grub"'),
        ({"found": ("lots", "")}, "whole number"),
    ],
)
def test_an_impossible_report_is_refused(report, complaint):
    league, dogs, rats = rivals()
    with pytest.raises(RefusalError, match=complaint):
        league.fill_report(league.meet(dogs, rats), **report)


def test_a_gang_too_large_for_one_menu_is_asked_about_in_parts():
    league, dogs, rats = rivals("leader\n30 juves", "cawdor")
    last = dogs.members[-1].name
    league.play(dogs, rats, 6, 6, out=[last])
    assert names(dogs.former) == [last]


@pytest.mark.rule("modern.wrap-up", "modern.captives")
def test_a_board_battle_tells_of_flight_webs_second_rolls_and_limited_ammunition():
    league, dogs, rats = rivals()
    rounds = (Mode(name="plain", range=(6, 12), strength=3), Mode(name="rare", strength=5, traits="Limited"))
    for name, modes in (("Pip", rounds), ("Tor", rounds[1:])):
        weapon = Weapon(rule="modern.shooting", name="zip gun", modes=modes)
        item = Item(id=dogs.new_id(), kind="unlisted", name="zip gun", value=5, weapon=weapon)
        member(dogs, name).items.append(item)
    match = league.meet(dogs, rats)
    state = on_the_board(league, match)
    state.turn = 1
    kane, tor, vex, dunn, pip = (named(state, each.name) for each in dogs.members)
    kane.condition, kane.fled_down = "fled", True
    vex.condition, vex.lasting, vex.webbed = "out", 1, True
    dunn.condition, dunn.lasting = "out", 2
    pip.weapons[0].used_up, tor.weapons[0].used_up = [1], [0]
    concede(league, match, state, 1, 2, *d66(44, 55), 5, *d66(45, 46))
    assert [each.kind for each in member(dogs, "Kane").injuries] == ["eye-injury"]
    assert "needs 6+ (-2 webbed), rolls 5. Held by Rats" in league.log
    assert member(dogs, "Vex").captivity.holder == "rats"
    assert [each.kind for each in member(dogs, "Dunn").injuries] == ["hand-injury", "hobbled"]
    assert (member(dogs, "Pip").items[0].weapon.modes, member(dogs, "Tor").items) == (rounds[:1], [])


@pytest.mark.rule("modern.settlement")
@pytest.mark.parametrize(
    ("faces", "income", "joins", "value"),
    [((1, 5, 5), 10, [], 0), ((6, 6, 1), 60, ["juve"], 35), ((3, 6, 6), 30, ["ganger"], 45)],
)
def test_a_settlement_pays_and_may_send_a_free_unarmed_recruit(faces, income, joins, value):
    league, dogs, rats = rivals()
    league.play(dogs, rats, *faces)
    assert (dogs.credits, MODERN.rating(dogs)) == (665 + income, 335 + value)
    assert [(each.rank, each.items) for each in dogs.members[5:]] == [(rank, []) for rank in joins]


@pytest.mark.rule("modern.settlement")
def test_other_territory_pays_only_what_the_league_sets():
    league, dogs, rats = rivals()
    league.correct(dogs, "add-territory", "Old Ruins")
    league.play(dogs, rats)
    league.set("modern.settlement.other-territory", 25)
    league.play(dogs, rats)
    assert dogs.credits == 665 + 40 + 40 + 25


@pytest.mark.rule("modern.stand-in")
@pytest.mark.parametrize("seed", "abcdef")
def test_a_stand_in_is_about_as_strong_as_the_crew_and_leaves_no_record(seed):
    league = ModernLeague(seed)
    dogs = MODERN.draft(league.office, "dogs", "Dogs", "escher", ready_made=True)
    league.do(dogs, "found")
    for _ in range(8):
        league.correct(dogs, "add-fighter", "ganger")
    match = league.meet(dogs, None)
    own, other = (sum(each.value for each in force.fighters) for force in match.engagement.forces)
    assert own - 150 < other <= own
    league.fill_report(match, out=names(match.stand_in.members))
    league.reply(match, "confirm")
    assert (list(league.office.rosters), match.stand_in, dogs.games) == (["dogs"], None, 1)


@pytest.mark.rule("modern.league-tactics")
def test_a_league_s_cards_are_added_and_removed_by_name_and_join_the_battle():
    league, dogs, rats = rivals()
    key = "modern.league-tactics.cards"
    league.set(key, "History of Violence, Click!")
    league.set(key, "-click; +Frag Trap")
    for typed in ("frag trap", "Second Wind", "-Nothing", ",".join(f"Card {n}" for n in range(14))):
        with pytest.raises(RefusalError, match="card"):
            league.set(key, typed)
    assert on_the_board(league, league.meet(dogs, rats)).league_cards == ["History of Violence", "Frag Trap"]
    league.set(key, "none")
    assert league.office.house == {}
