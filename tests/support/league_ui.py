"""Playing in a league through simcord, with only what a member can see and tap."""

import re
from dataclasses import dataclass, field

import discord

from bot.leagues import finding, office
from rules.core.dice import SeededDice
from tests.support.battle_ui import Phone, controls, labels, member_of, menu_of, text_of
from tests.support.discord import Server

BOARD, REPORT = "Play on the board", "Report a table game"
SMALL = "Kane, leader, lasgun\nVex, ganger, lasgun\nDunn, ganger, lasgun"


class Mild(SeededDice):
    """Every D6 shows 4 or 5, so nobody dies or is captured and the lower roster chooses the scenario."""

    def _face(self, sides):
        return 4 + super()._face(2) % 2 if sides == 6 else super()._face(sides)


@dataclass
class Club:
    server: Server
    phones: dict = field(default_factory=dict)

    def __post_init__(self):
        server = self.server
        self.ann, self.bob, self.judge = map(self.phone, (server.ann, server.bob, server.arbitrator))

    def phone(self, actor):
        return self.phones.setdefault(actor.id, Phone(actor, self.server.channel))

    async def create(self, name="Sump Cup"):
        await self.judge.type("league create", name=name)

    async def enter(self, actor, name, typed=SMALL, faction="orlock", league=""):
        """Found a gang below the cogs. ``actor`` may be the name of a new member."""
        player = actor if isinstance(actor, str) else actor.user.name
        actor = self.server.join(actor) if isinstance(actor, str) else actor
        member = member_of(self.server, actor)
        async with member.storage.write(member.guild_id) as db:
            found = await finding.league_for(db, member, self.server.channel.id, league)
            await finding.join(db, found, actor.id, player)
            await office.change(db, found, founding(found, name, typed, faction), actor.id)
        return self.phone(actor)

    async def rosters(self, league=""):
        """By name."""
        member = member_of(self.server, self.server.ann)
        async with member.storage.read(member.guild_id) as db:
            found = await finding.league_for(db, member, self.server.channel.id, league)
            opened = office.open_office(found, await office.roster_rows(db, found))
        return {roster.name: roster for roster in opened.rosters.values()}

    @property
    def said(self):
        return "\n".join(map(text_of, self.judge.public()))

    @property
    def last(self):
        return self.judge.public()[-1]

    @property
    def panel(self):
        """The latest match's."""
        found = [
            each for each in self.judge.public() if re.match(r"(Battle over\. )?\*\*Match \d", each.content)
        ]
        return found[-1]

    @property
    def asked(self):
        """The phone of whoever the panel is asking."""
        found = re.search(r"^(?:<@(\d+)>|An arbitrator) to answer:", self.panel.content, re.MULTILINE)
        return found and (self.phones[int(found[1])] if found[1] else self.judge)

    async def challenge(self, first=None, second=None):
        first, second = first or self.ann, second or self.bob
        await first.type("league challenge", opponent=second.member)
        await second.press("Accept", self.last)

    async def meet(self, first=None, second=None):
        await self.challenge(first, second)
        await self.get_ready()

    async def get_ready(self):
        while self.asked:
            await answer(self.asked, self.panel, "Gang Fight")

    async def fill_report(self, reporter, winner, out=(), hits=""):
        """Up to the confirmation. ``out`` and ``hits`` answer the questions about the first side."""
        await reporter.press(REPORT, self.panel)
        await answer(reporter, self.panel, winner)
        while "Confirm" not in labels(self.panel):
            if "out of action" in text_of(self.panel):
                picks, out = out, ()
                await answer(reporter, self.panel, *picks)
            elif "wounding hits" in text_of(self.panel):
                typed, hits = hits, ""
                await answer(reporter, self.panel, typed=typed)
            else:
                await answer(reporter, self.panel, everyone="took part" in text_of(self.panel))

    async def report(self, reporter, winner, **facts):
        await self.fill_report(reporter, winner, **facts)
        await self.asked.press("Confirm", self.panel)
        await self.settle()

    async def play(self, first=None, second=None, winner="Ash Dogs", **facts):
        await self.meet(first, second)
        await self.report(first or self.ann, winner, **facts)

    async def settle(self):
        """Each player gives the first answer to whatever their roster is asked after the latest match."""
        panel = self.panel
        waiting = re.findall(r"^<@(\d+)>, ", panel.content, re.MULTILINE)
        for user, label in zip(
            waiting, [each for each in labels(panel) if each.endswith("choose")], strict=True
        ):
            phone = self.phones[int(user)]
            await phone.press(label, panel)
            await settle(phone)

    async def table(self, **options):
        """Each row's name, points and record, in order."""
        before = len(self.judge.public())
        await self.judge.type("league standings", **options)
        text = "\n".join(map(text_of, self.judge.public()[before:]))
        rows = re.findall(r"^`[ \d]+` \*\*(.+)\*\* · (\d+) pts?\n-# (W\d+ D\d+ L\d+)", text, re.MULTILINE)
        return [(name, int(points), record) for name, points, record in rows]

    async def corrections(self):
        await self.bob.type("league corrections")
        return self.bob.told


def founding(league, name, typed=SMALL, faction="orlock"):
    def work(opened):
        campaign = league.campaign
        roster = campaign.read_list(opened, f"k{len(opened.rosters)}-{len(name)}", name, faction, typed)
        campaign.menu(opened, roster).at(["found"]).do("")
        while roster.prompt:
            campaign.answer(opened, roster, roster.prompt.default())

    return work


async def settle(phone):
    while any("roster-answer" in each.custom_id for each in controls(phone.menu)):
        await answer(phone, phone.menu, verb="roster-answer")


async def answer(phone, message, *wanted, typed="", everyone=False, verb="match-answer"):
    """The choices with those labels. Failing that: the usual ones, none of several, or the first."""
    if forms := labels(message, "prompt-form"):
        return await phone.member.submit_modal(await phone.press(forms[0], message), {"text": typed})
    menu, buttons = menu_of(message, verb), labels(message, verb)
    if menu:
        values = [each.value for each in menu.options if each.label in wanted or everyone]
        if values or menu.min_values:
            return await phone.member.select(
                message, values or [menu.options[0].value], custom_id=menu.custom_id
            )
    return await phone.press(next((each for each in buttons if each in wanted), buttons[0]), message)


def with_role(server, name):
    """A role with no permissions, and a member who holds it."""
    role = server.guild.create_role(name, permissions=discord.Permissions.none())
    return role, server.guild.add_member(server.env.create_user(name.lower()), roles=[role])
