import pytest

from rules.core.errors import RefusalError
from rules.core.pasted import read_text
from rules.core.yaktribe import NoRosterError

TYPES = ["leader", "heavy", "ganger", "Road Captain"]


def read(text):
    return read_text(text, TYPES)


def test_a_veteran_list_is_read_whole():
    gang = read(
        """**Old Hands**
        House: Orlock
        Credits: 1,035
        Territories: Slag, Eel Farm
        Stash: 2x lasgun

        1. Kane, leader: boltgun (35), Sump Harpoon and sword, 75 XP, 180 credits
           M4 WS5 BS4 S3 T3 W1 I4 A1 Ld8
           Skills: Dodge, Rapid Fire (lasgun)
           Injuries: Arm Wound (left)
        2. Mole (Pit Slave) 4 4 2 5 3 1 2 2 7, dead
        2 heavies: heavy stubber"""
    )
    assert (gang.game, gang.name, gang.house, gang.credits) == ("classic", "Old Hands", "Orlock", 1035)
    assert (gang.territories, gang.stash, gang.unread) == (("Slag", "Eel Farm"), ("lasgun", "lasgun"), ())
    kane, mole, *heavies = gang.fighters
    assert (kane.gear, kane.xp, kane.cost) == (("boltgun", "Sump Harpoon", "sword"), 75, 180)
    assert list(kane.profile.values()) == [4, 5, 4, 3, 3, 1, 4, 1, 8]
    assert (kane.skills, kane.injuries) == (("Dodge", "Rapid Fire (lasgun)"), ("Arm Wound (left)",))
    assert (mole.name, mole.type, mole.profile["s"], mole.gone) == ("Mole", "Pit Slave", 5, True)
    assert [(each.type, each.gear, each.profile) for each in heavies] == [
        ("heavy", ("heavy stubber",), {})
    ] * 2


@pytest.mark.parametrize(
    "text",
    [
        'Rex, Road Captain: Shotgun - Solid/Scatter\n5" 3+ - 3 3 3 4+ 2 4+ 5+ 5+ 6+\nXP: 4',
        'Rex - Road Captain\nM WS BS S T W I A Ld Cl Wil Int\n5" 3+ - 3 3 3 4+ 2 4+ 5+ 5+ 6+ 4 XP\n'
        "- Shotgun - Solid/Scatter",
        'Rex (Road Captain): M5" WS3+ BS- S3 T3 W3 I4+ A2 Ld4+ Cl5+ Wil 5+ Int 6+; 4xp; '
        "Shotgun - Solid/Scatter",
        "My gang\nName;Type;M;WS;BS;S;T;W;I;A;Ld;Cl;Wil;Int;XP;Gear\r\n\r\n"
        "Rex;Road Captain;5;3+;-;3;3;3;4+;2;4+;5+;5+;6+;4;Shotgun - Solid/Scatter",
    ],
)
def test_a_modern_fighter_can_be_written_in_several_ways(text):
    gang = read(text)
    (rex,) = gang.fighters
    assert (gang.game, gang.unread, rex.name, rex.type, rex.xp) == ("modern", (), "Rex", "Road Captain", 4)
    assert list(rex.profile.values()) == [5, 3, 0, 3, 3, 3, 4, 2, 4, 5, 5, 6]
    assert rex.gear == ("Shotgun - Solid/Scatter",)


def test_a_line_that_makes_no_sense_is_listed():
    gang = read("Kane, leader: BS5\nsee you on Tuesday\nVex, Wyrd: staff")
    assert (gang.game, gang.unread) == ("", ("Line 2: see you on Tuesday",))
    assert [(each.type, each.profile) for each in gang.fighters] == [("leader", {"bs": 5}), ("Wyrd", {})]


def test_a_profile_of_the_wrong_length_is_refused_with_its_line():
    with pytest.raises(RefusalError, match=r"Line 2: .* has 10"):
        read("Kane, leader\n4 4 4 3 3 1 4 1 8 50")


@pytest.mark.parametrize(
    "text", ["Dear Ann, hello: see you soon", "eggs, milk\nbread", "a,b\n1,2", "x" * 20_001]
)
def test_other_text_is_no_roster(text):
    with pytest.raises(NoRosterError):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Name: Old Hands\nLeader - Kane (180 credits): boltgun\nGanger - Vex [75c]: lasgun",
        "Old Hands\nKane\nLeader\nM WS BS S T W I A Ld\n4 4 4 3 3 1 4 1 8\nGear: boltgun\nCost: 180\n\n"
        "Vex\nGanger\n4 3 3 3 3 1 3 1 7\nGear: lasgun\n75 credits",
        "++ Old Hands ++\n+ Leader +\nKane, Leader [180 Credits]: boltgun\n"
        "+ Ganger +\nVex, Ganger [75 Credits]: lasgun",
    ],
)
def test_names_and_prices_are_told_apart_as_builders_lay_them_out(text):
    gang = read(text)
    assert (gang.name, gang.unread) == ("Old Hands", ())
    assert [(each.name, each.type, each.cost, each.gear) for each in gang.fighters] == [
        ("Kane", "Leader", 180, ("boltgun",)),
        ("Vex", "Ganger", 75, ("lasgun",)),
    ]


def test_neither_a_price_nor_the_gear_above_is_taken_for_a_name():
    first, second = read("Leader [180 Credits]: sword\n- boltgun\nGanger\n4 3 3 3 3 1 3 1 7").fighters
    assert (first.name, first.cost, first.gear, second.name) == ("", 180, ("sword", "boltgun"), "")
