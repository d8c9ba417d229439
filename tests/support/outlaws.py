"""Biker gangs and cults in a league, with table games whose dice are scripted."""

from bot.ui import table_rolls
from rules.core.dice import ScriptedDice
from tests.support.league import RATS, Restarting, member

PACK = "Skar, leader: bike\nAxle, biker: bike, autopistol\nTorq, biker: bike\nNit, juve"
CULT = "Vesk, doctor\nMagnum, beast: buzz saw\nRivet, cyborg: claw, autopistol\nHusk, zombie: autogun"
UNDEAD = ("cyber-beast", "cyber-zombie")


class Outlands(Restarting):
    wrecked = ()

    def reply(self, match, *picks):
        if match.stage == "report" and match.prompt.rule != "classic.table-report":
            picks = [key for key, label in match.prompt.choices.items() if label in self.wrecked]
        super().reply(match, *picks)

    def game(self, one, other, *faces, wrecked=(), winner=None, scenario="gang-fight", **report):
        """All roll 1 for experience, and the faces come after that. ``wrecked`` names bikes and parts."""
        self.settle(one, other)
        self.wrecked, match = wrecked, self.open(one, other)
        while match.prompt:
            wanted = [key for key, label in match.prompt.choices.items() if scenario in (key, label)]
            self.reply(match, *(wanted or ["no"] * ("no" in match.prompt.choices) or match.prompt.default()))
        earners = [each for gang in (one, other) for each in gang.regulars if each.type not in UNDEAD]
        self.office.notes.clear()
        self.report(match, winner, *[1] * (len(earners) if faces else 0), *faces, **report)
        return match

    def quiet_game(self, one, other, *faces, **report):
        """With the usual answer to every question afterwards."""
        match = self.game(one, other, *faces, **report)
        self.settle(one, other)
        return match

    def mustered(self, one, other, name):
        """That fighter as his gang's next battle would have him, or None."""
        self.settle(one, other)
        match = self.meet(one, other)
        return next((each for each in self.board(match).fighters if each.name == name), None)


def against_rats(typed, faction, *, rats=RATS, territories=("slag",), **house):
    """A league, the Dogs, who have 200 credits, and the Rats, who are Goliath."""
    league = Outlands(**house)
    dogs = league.found("Dogs", typed, faction, territories=territories)
    league.correct(dogs, "credits", 200)
    return league, dogs, league.found("Rats", rats, "goliath", territories=["old-ruins"])


def pack(typed=PACK, **options):
    return against_rats(typed, "bikers", **options)


def cult(typed=CULT, **options):
    return against_rats(typed, "cyborgs", **options)


def gear(gang, name):
    return [item.kind for item in member(gang, name).items]


async def rolled(server, monkeypatch, command, faces, options):
    """What a table command says in public, having rolled exactly those faces."""
    dice = ScriptedDice(faces)
    monkeypatch.setattr(table_rolls, "SeededDice", lambda _seed: dice)
    answer = (await server.ann.slash(server.channel, command, **options)).response
    assert not answer.ephemeral, answer.content
    assert not dice.left, answer.content
    return answer.content
