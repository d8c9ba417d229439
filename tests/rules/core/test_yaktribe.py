import json

import pytest

from rules.core.errors import RefusalError
from rules.core.yaktribe import MOST_LISTED, NoRosterError, load_json, load_xml, read_export
from tests.support.exports import as_json, as_resaved, as_xml, eel_cult, old_hands


def from_json(data):
    return read_export(load_json(data))


def from_xml(data):
    return read_export(load_xml(data))


def test_a_modern_export_is_read_whole():
    read = from_json(as_json(eel_cult()))
    assert (read.game, read.name, read.house) == ("modern", "Eel’s Own", "Eel Cult")
    assert (read.credits, read.reputation, read.facts) == (40, 6, {"Alignment": "Outlaw"})
    assert read.territories == ("Settlement", "Eel Farm")
    pet, mother, gill, *_ = read.fighters
    assert (mother.name, mother.cost, mother.xp, mother.kills, mother.advances) == (
        "Mother “Eel”",
        405,
        7,
        3,
        2,
    )
    assert list(mother.profile.values()) == [6, 2, 3, 4, 3, 2, 3, 2, 4, 5, 5, 6]
    assert mother.gear == (
        "Plasma Pistol",
        "Plasma Pistol",
        "Carapace Armor - Light",
        "Eel Prod*",
        "Eel Familiar",
    )
    assert (pet.profile["bs"], gill.gear) == (0, ("Shotgun - Solid/Scatter",))
    assert [(each.status, each.gone) for each in read.fighters[2:]] == [
        ("", False),
        ("recovery", False),
        ("dead", True),
    ]


def test_the_resaved_variant_and_windows_encodings_read_the_same():
    served = from_json(as_json(eel_cult()))
    assert from_json(as_resaved(eel_cult())) == served
    for encoding in ("utf-8-sig", "utf-16"):
        assert from_json(as_json(eel_cult()).decode().encode(encoding)) == served


def test_a_classic_export_is_read_whole():
    read = from_xml(as_xml(old_hands()))
    assert (read.game, read.territories, read.stash) == ("classic", ("Slag", "Eel Farm"), ("Stummers",))
    vex, _, zoe, mole, _ = read.fighters
    assert list(vex.profile.values()) == [4, 5, 2, 3, 2, 2, 3, 1, 8]
    assert vex.gear == ("Knife", "Lasgun", "Lasgun", "Mesh Armor", "Sump Harpoon")
    assert (vex.injuries[1], vex.notes) == ("Blinded (Left)", "Rapid Fire - Lasgun")
    assert (zoe.name, mole.gear) == ("Zoë", ())


def test_the_characteristics_tell_the_game():
    assert from_json(as_json(old_hands())).game == "classic"


def changed(**fields):
    record = eel_cult()
    record["gangers"][2].update(fields)
    return as_json(record)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (changed(ws="four"), 'Gill\'s WS: "four" should be a whole number'),
        (changed(ws=4.5), "Gill's WS"),
        (changed(ws=True), "Gill's WS"),
        (changed(t=99), "from 0 to 20"),
        (changed(cl=None), "Gill has no Cl"),
        (changed(name="x" * 101), "longer than 100"),
        (changed(name=["Gill"]), "should be text"),
        (changed(equipment=[{"name": "Axe", "qty": "999999"}]), "from 0 to 200"),
        (changed(equipment=[{"qty": "1"}]), "no name"),
        (changed(skills=["Dodge"] * 201), "more than 200"),
        (as_json(eel_cult(gangers=eel_cult()["gangers"][:1] * (MOST_LISTED + 1))), "the limit is 75"),
        (b"[" * 21 + b"]" * 21, "more than 20 levels"),
        (b"[" * 200_000, "more than 20 levels"),
        (b"1" * 5000, "number too long"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_bad_json_is_refused_with_its_cause(data, reason):
    with pytest.raises(RefusalError, match=reason):
        from_json(data)


def test_text_that_cannot_be_sent_is_cleaned():
    assert from_json(changed(name="Gi\ud800ll\x00\t")).fighters[2].name == "Gi ll"


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b'<!DOCTYPE gang [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><gang>&b;</gang>', "DOCTYPE"),
        (b"<a>" * 21 + b"</a>" * 21, "more than 20 levels"),
        (as_xml(old_hands())[:-40], "not valid XML.*line"),
        (b'<?xml version="1.0" encoding="nonsense"?><gang/>', "not valid XML"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_bad_xml_is_refused_with_its_cause(data, reason):
    with pytest.raises(RefusalError, match=reason):
        from_xml(data)


@pytest.mark.parametrize(
    "other", [[1], "gang", {"gang": 3}, {"name": "x"}, {"gangers": []}, {"gangers": [1]}]
)
def test_other_data_is_no_roster(other):
    with pytest.raises(NoRosterError):
        from_json(json.dumps(other).encode())
