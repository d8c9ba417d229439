import pytest

from rules.core.dice import ScriptedDice
from rules.core.errors import RefusalError
from rules.core.events import Referee
from rules.water_guild import table
from rules.water_guild.instinct import Situation
from rules.water_guild.table_words import Victim, read_victim, read_victims


@pytest.mark.parametrize(
    ("typed", "victims"),
    [
        ("", [Victim("Fighter")]),
        ("Mad Kane: t4, W 2, S4, save 5+, Dodge", [Victim("Mad Kane", 4, 2, 4, 5, skills=("dodge",))]),
        ("Kane (T4), Vex mesh armor", [Victim("Kane", 4), Victim("Vex", gear=("mesh",))]),
        (
            "T4; true-grit and undersuit",
            [
                Victim("Fighter 1", 4),
                Victim("Fighter 2", gear=("armoured-undersuit",), skills=("true-grit",)),
            ],
        ),
        ("Jo T2 seriously injured", [Victim("Jo", 2, 0, down=True)]),
    ],
)
def test_fighters_as_people_describe_them(typed, victims):
    assert read_victims(typed) == victims


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("Kane T0", "from 1 to 10"),
        ("Kane T3 T4", "given twice"),
        ("Kane T3 Vex", "semicolon"),
        ("Kane mesh 4+", "not both"),
        ("K" * 33, "32 characters"),
        ("a;b;c;d;e;f;g", "At most 6"),
        ("Kane, Vex", "one fighter at a time"),
    ],
)
def test_a_description_is_refused_rather_than_guessed_at(typed, refusal):
    with pytest.raises(RefusalError, match=refusal):
        read_victim(typed)


def test_a_pond_plays_by_the_house_rules_that_it_was_set_up_with():
    pond = table.set_up(("Dogs", "Cats"), {"beasts.larvae.profile.w": "6", "beasts.larvae.profile.m": "5"})
    referee = Referee(ScriptedDice(()))
    table.larvae_acts(pond, referee, Situation(10))
    assert pond.wounds == 6
    assert '5" twice' in referee.events[-1].text
