import pytest

from bot.reference import named
from bot.ui.rule_card import rule_text
from rules.core.catalogue import catalogue


def entry(title, **fields):
    return {"title": title, "summary": f"About {title}.", "source": "published", **fields}


@pytest.fixture
def small_book(monkeypatch):
    files = [
        {
            "topic": "Shooting",
            "classic.overwatch": entry("Overwatch", ruling="One shot.", house='Range 24".'),
            "classic.dodge": entry("Dodge", source="recalled"),
        },
        {
            "topic": "Spyrers",
            "spyrer.sentry-gun": entry("Sentry gun", source="house"),
            "spyrer.sentry-ammo": entry("Sentry ammo", figures={"most_shots": 3}),
            "spyrer.dodge": entry("Dodge"),
        },
        {"topic": "Weapons", **{f"classic.gun-{n}": entry(f"Gun {n:03}") for n in range(130)}},
    ]
    monkeypatch.setattr("rules.core.catalogue.read_folder", lambda folder: files)
    monkeypatch.setattr("rules.core.catalogue.DERIVED.all", list)
    catalogue.cache_clear()
    yield
    catalogue.cache_clear()


async def look_up(server, rule=None):
    return (await server.ann.slash(server.channel, "rules", **({"rule": rule} if rule else {}))).response


def menus(message):
    return {
        menu["custom_id"]: [option["value"] for option in menu["options"]]
        for row in message.components
        for menu in row["components"]
    }


@pytest.mark.usefixtures("small_book")
class TestASmallBook:
    @pytest.mark.parametrize("typed", ["Overwatch", " OVER WATCH ", "classic.overwatch", "watch"])
    async def test_a_rule_by_title_id_or_part(self, server, typed):
        answer = await look_up(server, typed)
        assert not answer.ephemeral
        assert answer.content.splitlines() == [
            "**Overwatch**",
            "About Overwatch.",
            "**Ruling:** One shot.",
            '**House values:** Range 24".',
            "-# Published rule, apart from the house values · `classic.overwatch`",
        ]

    async def test_nothing_unpublished_passes_for_published(self, server):
        assert "House rule, not a published one" in (await look_up(server, "sentry gun")).content
        assert "**House values:** most shots 3" in (await look_up(server, "sentry ammo")).content
        assert "not checked" in (await look_up(server, "classic.dodge")).content

    async def test_rules_that_share_a_title_are_all_shown(self, server):
        assert (await look_up(server, "dodge")).content.count("**Dodge**") == 2

    async def test_several_matches_are_offered(self, server):
        offered = menus(await look_up(server, "sentry"))
        assert offered == {"rules:menu:0": ["spyrer.sentry-ammo", "spyrer.sentry-gun"]}

    async def test_did_you_mean(self, server):
        answer = await look_up(server, "ovrewatch")
        assert answer.ephemeral
        assert "Did you mean Overwatch?" in answer.content

    async def test_autocomplete_puts_titles_that_start_so_first(self, server):
        async def suggested(typed):
            return [
                each["value"]
                for each in await server.ann.autocomplete(server.channel, "rules", "rule", typed)
            ]

        assert await suggested("GUN sen") == ["spyrer.sentry-gun"]
        assert await suggested("gun") == [f"classic.gun-{n}" for n in range(25)]

    async def test_browsing_outlives_a_restart_and_an_idle_hour(self, server, make_bot):
        contents = await look_up(server)
        assert "Shooting · Spyrers · Weapons" in contents.content
        await server.env.restart_bot(make_bot())
        topic = (await server.ann.select(contents, ["topic:Shooting"], custom_id="rules:menu:0")).response
        await server.env.advance_time(3600)
        card = (await server.ann.select(topic, ["classic.overwatch"], custom_id="rules:menu:0")).response
        assert card.content.startswith("**Overwatch**")
        assert all(message.ephemeral for message in (contents, topic, card))

    async def test_a_topic_too_long_for_the_menus_says_so(self, server):
        answer = await look_up(server, "weapons")
        assert [len(values) for values in menus(answer).values()] == [25] * 5
        assert "Gun 129" in answer.content
        assert "first 125" in answer.content


async def test_every_real_rule_is_reached_by_browsing_and_shown_in_one_message(server):
    contents = await look_up(server)
    shown = set()
    for menu, topics in menus(contents).items():
        for topic in topics:
            listing = (await server.ann.select(contents, [topic], custom_id=menu)).response
            shown.update(rule for values in menus(listing).values() for rule in values)
    assert shown == set(catalogue()) != set()
    for rule in catalogue().values():
        assert named(rule.id) == [rule]
        assert len(rule_text(rule)) <= 2000, rule.id
