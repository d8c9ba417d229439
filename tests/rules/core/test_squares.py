import pytest

from rules.core.errors import RefusalError
from rules.core.geometry import Point
from rules.core.squares import looks_like_square, read_square, square_of
from rules.core.terrain import terrain_of
from tests.support.survey import REAL_BOARDS, block, can_stand, floor, patch, terrain_with

YARD = terrain_with(
    floor(8, 20, 6, 6),
    floor(8, 20, 6, 6, z=6),
    block(30, 30, 6, 6, 5, "silo", round=True),
    block(20, 2, 6, 6, 3, "shed", roof=True),
    block(2, 2, 0.8, 2, 3),
    block(40, 2, 4, 4, 1, "dock", roof=True),
    patch(2, 40, 6, 6, "impassable", "shaft"),
)


@pytest.mark.parametrize(
    ("point", "name"),
    [
        ((0.5, 0.5, 0), "A1"),
        ((48, 48, 0), "X24"),
        ((11, 23, 1), "F12"),
        ((11, 23, 1.2), "F12 L1"),
        ((11, 23, 3), "F12 L1"),
        ((11, 23, 6), "F12 L2"),
    ],
)
def test_naming(point, name):
    assert square_of(YARD.board, Point(*point)) == name


@pytest.mark.parametrize(
    ("z", "forms"),
    [
        (0, ["F12", "f12", " F 12 ", "12F", "12 f", "F-12", "f,12", "F12 ground", "F12 L0", "f012"]),
        (3, ["F12 L1", "f12l1", "F12, level 1", "12FL1", "F-12-L1", "F12 (L1)"]),
        (6, ["f12 level 2", "F12 top", "F12 TOP floor"]),
    ],
)
def test_squares_as_people_type_them(z, forms):
    for typed in forms:
        assert looks_like_square(typed)
        assert read_square(YARD, typed) == (11, 23, z), typed


@pytest.mark.parametrize(
    "typed", ["", "F", "12", "Kane", "Juve 2", "F12 L", "F1 2", "F1.5", "F²", "F1" * 5000]
)
def test_other_text_is_no_square(typed):
    assert not looks_like_square(typed)
    with pytest.raises(RefusalError, match="not a square"):
        read_square(YARD, typed)


def test_with_no_level_it_is_the_movers_or_else_the_lowest():
    assert read_square(YARD, "F12", near=Point(9, 21, 6)).z == 6
    assert read_square(YARD, "F12 ground", near=Point(9, 21, 6)).z == 0
    assert read_square(YARD, "L1", near=Point(9, 21, 6)) == (23, 1, 0)
    assert read_square(YARD, "L3", near=Point(1, 1)) == (23, 5, 3)
    assert read_square(YARD, "U2 ground") == (41, 3, 1)


def test_the_place_gives_way_to_walls_and_models():
    assert read_square(YARD, "B2") == (3.3, 3, 0)
    assert read_square(YARD, "F12", occupied=[Point(11.5, 23), Point(10.5, 23, 3)]) == (10.5, 23, 0)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Y3", "Y3 is off the board, which runs from A1 to X24."),
        ("A0", "A0 is off the board, which runs from A1 to X24."),
        ("A25", "A25 is off the board, which runs from A1 to X24."),
        ("Q17", "There is nowhere to stand in Q17 because of the silo."),
        ("C22", "There is nowhere to stand in C22 because of the shaft."),
        ("L3 ground", "There is nowhere to stand on the ground in L3 because of the shed. It has L1."),
        ("F12 L3", "F12 has no L3. It has ground level, L1 and L2."),
    ],
)
def test_refusals(typed, message):
    with pytest.raises(RefusalError) as refusal:
        read_square(YARD, typed)
    assert str(refusal.value) == message


def test_a_full_square_is_refused():
    with pytest.raises(RefusalError, match="no room in F12 L1"):
        read_square(YARD, "F12 L1", occupied=[Point(x, y, 3) for x in (10.5, 11.5) for y in (22.5, 23.5)])


@pytest.mark.parametrize("board", REAL_BOARDS, ids=lambda board: board.id)
def test_the_square_of_a_spot_reads_back(board):
    terrain = terrain_of(board)
    for spot in terrain.spots[::3]:
        name = square_of(board, spot.at)
        place = read_square(terrain, name)
        assert square_of(board, place) == name
        assert can_stand(board, place)
