import pytest

from rules.core.errors import RefusalError
from rules.spyrer.table_words import read_distance, read_spyrers, read_target


@pytest.mark.parametrize(
    "typed",
    [
        "Orrus, Malcadon, Malcadon",
        "orrus malcadon MALCADON",
        " Orrus ;; 2 malcadons, ",
        "Orrus and 2x Malcadon",
        "orrus\n\nMalcadon x2",
    ],
)
def test_a_team_reads_the_same_however_it_is_typed(typed):
    assert read_spyrers(typed) == ["Orrus", "Malcadon 1", "Malcadon 2"]


def test_names_are_kept_as_typed():
    assert read_spyrers("Lady Ash, de Sandoval") == ["Lady Ash", "de Sandoval"]


@pytest.mark.parametrize(
    ("typed", "said"), [(",", "that is 0"), ("999 Yeld", "that is 999"), ("x" * 33, "32")]
)
def test_a_team_past_the_limits_is_refused(typed, said):
    with pytest.raises(RefusalError, match=said):
        read_spyrers(typed)


@pytest.mark.parametrize("typed", ["7.5", "7,5", '7.5"', " 7.5 IN ", "7.5”", "7.50 inches"])
def test_a_distance_reads_the_same_however_it_is_typed(typed):
    assert read_distance(typed) == 7.5


@pytest.mark.parametrize("typed", ["", "-3", "19 cm", "nan", "1e3", "6 or 7"])
def test_anything_else_is_no_distance(typed):
    with pytest.raises(RefusalError, match="as a distance"):
        read_distance(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "T4 W2 5+ dodge",
        "t 4, w 2, save 5, Dodge",
        "DODGE; Sv5+ / W:2 / T=4",
        "T4 W2 mesh, dodge",
        "t4 w2 5+ save dodge",
    ],
)
def test_a_target_reads_the_same_however_it_is_typed(typed):
    target = read_target("Kane", typed, 0)
    assert (target.profile.t, target.wounds, target.armour) == (4, 2, 5)
    assert target.has("classic.dodge")


@pytest.mark.parametrize(
    ("typed", "said"), [("T3 T4", "twice"), ("1+", "2 to 6"), ("W0", "1 to 10"), ("4", "no skill")]
)
def test_a_doubtful_target_is_refused(typed, said):
    with pytest.raises(RefusalError, match=said):
        read_target("Kane", typed, 0)
