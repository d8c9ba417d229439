"""Running a gang through simcord, with only what its player can see and tap."""

import json

import discord

from bot.leagues import finding, office
from tests.support.battle_ui import controls, labels, member_of


def selects(message):
    return [each for each in controls(message) if isinstance(each, discord.SelectMenu)]


def offered(phone):
    """The labels in the lowest select menu."""
    return [option.label for option in selects(phone.menu)[-1].options]


async def pick(phone, *wanted, typed=None):
    """Each label in turn, from the lowest select menu that has it. ``typed`` fills the last one's box."""
    for label in wanted:
        menu, option = next(
            (menu, option)
            for menu in reversed(selects(phone.menu))
            for option in menu.options
            if option.label == label
        )
        shown = await phone.member.select(phone.menu, [option.value], custom_id=menu.custom_id)
    return shown if typed is None else await phone.member.submit_modal(shown, {"text": typed})


async def tap(phone, label):
    return await phone.press(label, phone.menu)


async def paste(phone, typed, name="Ash Dogs"):
    (button,) = labels(phone.menu)
    await phone.member.submit_modal(await tap(phone, button), {"name": name, "list": typed})


async def hinted(phone, command, option, typed="", **filled):
    return [each["name"] for each in await phone.hints(command, option, typed, **filled)]


async def download(phone, command, **options):
    """The file's name and its bytes."""
    await phone.type(command, **options)
    (file,) = phone.private()[-1].attachments
    return file.filename, await file.read()


async def arrange(club, name, work):
    """Call ``work(office, gang)`` and save what it changes."""
    member = member_of(club.server, club.server.ann)
    async with member.storage.write(member.guild_id) as db:
        league = await finding.league_for(db, member, club.server.channel.id)
        await office.change(
            db,
            league,
            lambda desk: work(desk, next(each for each in desk.rosters.values() if each.name == name)),
        )


def veterans(export, count=30):
    """An export grown to that many fighters, each with a long name and much to his credit."""
    saved = json.loads(export)
    gang = saved["gang"]
    kinds = ["boltgun", "chainsword", "plasma-pistol", "frag-grenades", "krak-grenades", "autopistol"]
    gang["members"] = [
        {
            **gang["members"][min(number, 1)],
            "id": 100 + 10 * number,
            "name": f"Veteran {number:02} of the Long Dark Sump Road",
            "xp": 150,
            "band": 12,
            "traits": ["dodge", "sprint", "true-grit", "nerves-of-steel", "marksman", "killer-reputation"],
            "injuries": [{"kind": "old-battle-wound"}, {"kind": "chest-wound"}],
            "items": [
                {"id": 101 + 10 * number + place, "kind": kind, "value": 25}
                for place, kind in enumerate(kinds)
            ],
        }
        for number in range(count)
    ]
    return json.dumps(
        {**saved, "gang": {**gang, "key": "veterans", "name": "Old Guard", "last_id": 1000}}
    ).encode()
