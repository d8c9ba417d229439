import pytest

from rules.core.errors import RefusalError
from tests.support.league import CAMPAIGN, League

CLEAN = """Kane, leader: boltgun, chainsword
Brakk, heavy: heavy stubber
Vex, ganger: shotgun, man-stopper, sword, sword"""
STYLES = {
    "clean": CLEAN,
    "title": f"\ufeffIron Dogs\nOrlock gang, season 2\n{CLEAN}\nTotal: 455".replace("\n", "\r\n\r\n"),
    "numbered": """1. Kane (LEADER) - Boltgun + Chain Sword (180)
        2. Brakk (Heavy) - Heavy Stubber, knife
        3. Vex (Ganger) - shotgun with manstoppers and 2x sword = 95""",
    "bullets": """- Leader Kane: bolter; chainsword
        - Heavy Brakk: stubber
        - Ganger Vex: shotgun w/ man stopper shells; 2 swords""",
    "csv": """Name,Type,Gear
        "Kane","Leader","boltgun, chainsword",,
        Brakk,heavy,heavy stubber,,
        Vex,ganger,shotgun,man-stopper,sword x2""",
    "tabs": """Leader\tKane\tboltgun\tchainsword\t180 cr
        Heavy\tBrakk\theavy stubber
        Ganger\tVex\tshotgun\tman-stopper\tsword\tsword""",
    "nested": """Kane - leader
          boltgun 35
          chainsword 25
        Brakk - heavy
          Heavy stubber
        Vex - ganger
          shotgun, man-stopper
          sword
          sword
        Stash: 545""",
}
EXPECTED = [
    ("Kane", "leader", ["boltgun", "chainsword"]),
    ("Brakk", "heavy", ["heavy-stubber"]),
    ("Vex", "ganger", ["shotgun", "man-stopper-shells", "sword", "sword"]),
]


def roster(gang):
    return [(member.name, member.type, [item.kind for item in member.items]) for member in gang.members]


def refusal(typed, faction="orlock"):
    league = League()
    with pytest.raises(RefusalError) as caught:
        league.draft("Iron Dogs", typed, faction)
    assert not league.office.rosters
    return str(caught.value).splitlines()


@pytest.mark.parametrize("typed", STYLES.values(), ids=STYLES)
def test_a_list_reads_the_same_however_it_is_typed(typed):
    gang = League().draft("Iron Dogs", typed)
    assert roster(gang) == EXPECTED
    assert gang.credits == 1000 - (120 + 35 + 25) - (60 + 120) - (50 + 20 + 5 + 10 + 10)


def test_fighters_can_be_counted_and_left_unnamed():
    gang = League().draft("Iron Dogs", "leader\n3x ganger: lasgun\n2 juves with autopistols")
    assert [member.type for member in gang.members] == ["leader", *["ganger"] * 3, *["juve"] * 2]
    assert len({member.name for member in gang.members}) == 6
    assert [item.kind for item in gang.members[-1].items] == ["autopistol"]


def test_awkward_names_are_kept_as_typed():
    gang = League().draft(
        "Iron Dogs", "@everyone, leader\n**x**, ganger\n=1+1, ganger\nZoë, ganger\n007, juve"
    )
    assert [member.name for member in gang.members] == ["@everyone", "**x**", "=1+1", "Zoë", "007"]


@pytest.mark.rule("classic.founding")
def test_an_illegal_list_is_refused_with_every_reason_and_line():
    reasons = refusal(
        "Kane, leader: lazgun, power sword\nGorm, leader\nPip, juve: boltgun\nWho knows\n"
        "3x heavy: lascannon\nPip, ganger"
    )
    assert reasons == [
        'Line 1: There is no item called "lazgun". Did you mean lasgun, meltagun or plasma gun?',
        'Line 4: "Who knows" does not say what kind of fighter it is: leader, heavy, ganger, juve, scum, '
        "bounty-hunter, ratskin-scout.",
        "Line 6: Iron Dogs already have a fighter called Pip.",
        "A gang needs exactly one leader, not 2.",
        "A gang may have 2 heavies, not 3.",
        "It costs 1720 credits, which is 720 over the 1000 allowed.",
        "Kane cannot start with a rare item (power sword).",
        "Pip is a juve and cannot carry basic weapons (boltgun).",
    ]


def test_a_first_fighter_with_no_type_is_not_taken_for_a_title():
    assert refusal(f"Holt: autogun\n{CLEAN}")[0].startswith("Line 1: ")


def test_a_spyrer_list_buys_training_and_no_gear():
    team = League().draft("Talons", "Octavian, orrus, 5 xp\njakara (XP 5)", "spyrer")
    assert [(member.cost, member.xp) for member in team.members] == [(210, 5), (215, 5)]
    assert refusal("Octavian, orrus: lasgun", "spyrer")[0].startswith("Line 1: Octavian has only what")


@pytest.mark.parametrize(
    ("typed", "said"),
    [("", "no fighters"), ("x" * 20_001, "20,000 characters"), ("99 gangers", "40 fighters")],
)
def test_a_list_past_the_limits_is_refused(typed, said):
    assert said in refusal(typed)[0]


@pytest.mark.parametrize("faction", CAMPAIGN.factions())
def test_each_ready_made_gang_can_be_founded(faction):
    league = League()
    gang = CAMPAIGN.draft(league.office, "key", "Ready", faction, ready_made=True)
    if faction == "spyrer":
        league.do(gang, "vow", "kills")
    league.do(gang, "found")
    assert (gang.status, len(gang.members) >= 5) == ("active", True)
