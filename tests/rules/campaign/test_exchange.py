import json
import random

import pytest

from rules.core.errors import RefusalError
from tests.support.league import CAMPAIGN, League, member


@pytest.fixture(scope="module")
def exported():
    league = League("export")
    gang = CAMPAIGN.draft(league.office, "dogs", "Zoë's =1+1", "orlock", ready_made=True)
    league.do(gang, "found")
    league.settle(gang)
    for what, value in (
        ("add-skill", "Rapid Fire: boltgun"),
        ("add-injury", "left arm wound"),
        ("add-item", "red-dot"),
    ):
        CAMPAIGN.correct(league.office, gang, what, member(gang, "Kane").id, value)
    return CAMPAIGN.export(gang)


def edited(exported, change):
    data = json.loads(exported)
    change(data["gang"])
    return json.dumps(data)


@pytest.mark.parametrize(
    "resave",
    [
        str,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: json.dumps(json.loads(text), sort_keys=True),
    ],
)
def test_an_export_comes_back_unchanged(exported, resave):
    assert CAMPAIGN.export(CAMPAIGN.restore(League().office, resave(exported))) == exported


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda gang: gang.update(format=2), "newer Underhive GM"),
        (lambda gang: gang["members"][1].update(xp=-1), "gang.members.1.xp"),
        (lambda gang: gang["members"][0]["items"][0].update(kind="bazooka"), 'no item called "bazooka"'),
        (lambda gang: gang["members"][0].update(traits=["rapid-fire:bazooka"]), "bazooka"),
        (lambda gang: gang["members"][1].update(name="KANE"), "share a name"),
        (lambda gang: gang["ledger"].append({"amount": -5000, "why": ""}), "accounts"),
        (lambda gang: gang.update(engaged=True), "part-way"),
    ],
)
def test_a_damaged_export_names_the_cause_and_adds_nothing(exported, change, said):
    office = League().office
    with pytest.raises(RefusalError, match=said):
        CAMPAIGN.restore(office, edited(exported, change))
    assert not office.rosters


@pytest.mark.parametrize(
    ("text", "said"),
    [('{\n"game": 1,\n}', "Line 3"), ("[]", "not a gang"), ("[" * 100_000, "nested too deeply")],
)
def test_other_files_are_refused(text, said):
    with pytest.raises(RefusalError, match=said):
        CAMPAIGN.restore(League().office, text)


def test_a_gang_cannot_be_in_one_league_twice(exported):
    office = League().office
    CAMPAIGN.restore(office, exported)
    with pytest.raises(RefusalError, match="already in this league"):
        CAMPAIGN.restore(office, exported)


def test_an_export_with_any_one_value_changed_is_refused_or_playable(exported):
    def places(node):
        for key, value in node.items() if isinstance(node, dict) else enumerate(node):
            yield node, key
            yield from places(value) if isinstance(value, dict | list) else ()

    whim, accepted = random.Random(0), 0
    for _ in range(250):
        data, league = json.loads(exported), League()
        node, key = whim.choice(list(places(data)))
        node[key] = whim.choice(
            ["", "leader", "matriarch", "defence-counter", "sword", 0, 7, None, [], {}, True]
        )
        try:
            gang = CAMPAIGN.restore(league.office, json.dumps(data))
        except RefusalError:
            continue
        accepted += 1
        assert all(node.choices() is not None for node in league.node(gang).choices())
        assert CAMPAIGN.rows(gang, {}) or not gang.members
    assert 20 < accepted < 230
