"""Gangs in a league, played through the campaign's contract with scripted or seeded dice."""

from collections import deque
from dataclasses import replace
from functools import cache

from rules.campaigns import campaign
from rules.classic.campaign.fighters import fighter_of
from rules.classic.campaign.records import Gang, Item
from rules.classic.campaign.trading import new_item
from rules.core.campaign import Office
from rules.core.dice import Dice, SeededDice
from rules.core.engine import Concede
from rules.core.geometry import Point
from tests.support.arena import CLASSIC, Arena

CAMPAIGN = campaign("classic")
THREE = "Kane, leader\nVex, ganger\nDunn, ganger"


class Loaded(Dice):
    """Shows the faces it is given, and after them always the same one."""

    def __init__(self, then=4):
        super().__init__()
        self.left, self.then, self.thrown = deque(), then, 0

    def _face(self, sides):
        self.thrown += 1
        assert self.thrown < 20_000, f"something is re-rolling {self.then}s for ever"
        return self.left.popleft() if self.left else min(self.then, sides)


class League:
    """Left alone its dice show 4: a full recovery, Vents, a Gang Fight picked by the lower gang."""

    def __init__(self, seed=None, **house):
        self.office = Office({}, SeededDice(seed) if seed else Loaded(), house)

    def roll(self, *faces):
        assert not self.office.dice.left, f"{list(self.office.dice.left)} were never rolled"
        self.office.dice.left += faces

    @property
    def log(self):
        return "\n".join(note.event.text for note in self.office.notes)

    def draft(self, name, typed, faction="orlock"):
        return CAMPAIGN.read_list(self.office, name.lower(), name, faction, typed)

    def found(self, name, typed=THREE, faction="orlock", vow="survival", territories=None):
        if self.office.house:
            gang = self.draft(name, typed, faction)
        else:
            gang = self.office.rosters[name.lower()] = Gang.model_validate_json(
                _drafted(name, typed, faction)
            )
        if faction == "spyrer":
            self.do(gang, "vow", vow)
        self.do(gang, "found")
        self.settle(gang)
        if territories is not None:
            gang.territories = list(territories)
        return gang

    def node(self, gang, *path):
        node = CAMPAIGN.menu(self.office, gang)
        for name in path:
            node = node.named(name)
        return node

    def offered(self, gang, *path):
        return [node.label for node in self.node(gang, *path).choices()]

    def do(self, gang, *path, typed=""):
        self.node(gang, *path).do(typed)

    def answer(self, gang, *picks):
        """By key or by the start of a label."""
        CAMPAIGN.answer(self.office, gang, _keys(gang.prompt, picks))

    def reply(self, match, *picks):
        CAMPAIGN.answer_match(self.office, match, _keys(match.prompt, picks))

    def settle(self, *gangs, until=None):
        """Take the usual answer to each prompt, stopping at one for that rule."""
        for gang in gangs:
            while gang.prompt and gang.prompt.rule != until:
                self.answer(gang, *gang.prompt.default())

    def meet(self, one, other, scenario="gang-fight"):
        """A match that is ready, for the scenario given if the dice leave a choice."""
        match = self.open(one, other)
        while match.prompt:
            self.reply(match, *([scenario] if scenario in match.prompt.choices else match.prompt.default()))
        return match

    def open(self, one, other, *faces):
        """If the ratings are equal and nothing is scripted, the first gang rolls for the scenario."""
        if faces:
            self.roll(*faces)
        dice = self.office.dice
        if isinstance(dice, Loaded) and not dice.left and other and rating(one) == rating(other):
            self.roll(1, 2)
        return CAMPAIGN.open_match(self.office, one, other)

    def report(self, match, winner=None, *faces, out=(), down=(), seized=(), hits="", absent=(), **facts):
        """Report and confirm a table game. The faces are rolled from the confirmation on."""
        CAMPAIGN.begin_report(self.office, match, match.rosters[0])
        self.reply(match, str(match.rosters.index(winner.key)) if winner else "draw")
        while "confirm" not in match.prompt.choices:
            prompt, word = match.prompt, match.steps[0].word
            names = {"out": out, "down": down, "seized": seized}.get(word)
            if prompt.asks:
                typed = (hits if word == "hits" else facts.get(word, "")).split(",")
                picks = [",".join(part for part in typed if part and part.split()[0] in prompt.text)]
            elif prompt.most:
                wanted = (lambda name: name not in absent) if names is None else names.__contains__
                picks = [key for key, name in prompt.choices.items() if wanted(name)]
            else:
                picks = [facts[word]] if word in facts else prompt.default()
            self.reply(match, *picks)
        if faces:
            self.roll(*faces)
        self.reply(match, "confirm")

    def fight(self, one, other, winner=None, *faces, **report):
        self.report(self.meet(one, other), winner, *faces, **report)

    def give(self, gang, name, *kinds):
        """Items out of nowhere, for a fighter or, with no name, the stash."""
        for kind in kinds:
            item: Item = new_item(self.office, kind)
            item.id = gang.new_id()
            (member(gang, name).items if name else gang.stash).append(item)

    def fighter(self, gang, name):
        return fighter_of(gang, member(gang, name), self.office.house)

    def correct(self, gang, what, value, name=None):
        CAMPAIGN.correct(self.office, gang, what, member(gang, name).id if name else None, str(value))


@cache
def _drafted(name, typed, faction):
    """Reading the list is the slowest part of most tests."""
    return League().draft(name, typed, faction).model_dump_json()


class Restarting(League):
    """Everything is saved and loaded again before each answer, so look a member up afresh after one."""

    def restart(self, *matches):
        for record in (*self.office.rosters.values(), *matches):
            record.__dict__.update(type(record).model_validate_json(record.model_dump_json()).__dict__)

    def answer(self, gang, *picks):
        self.restart()
        super().answer(gang, *picks)

    def reply(self, match, *picks):
        self.restart(match)
        super().reply(match, *picks)

    def play(self, one, other, *faces, winner=None, scenario="gang-fight", **report):
        """A table game of whole gangs in which everyone rolls 1 for experience. The faces come after that."""
        self.settle(one, other)
        match = self.meet(one, other, scenario)
        earners = sum(len(gang.regulars) for gang in (one, other)) - len(match.absent)
        self.report(match, winner, *[1] * earners, *faces, **report)
        return match

    def board(self, match, **choices):
        """The match's battle as it starts. It is set up with dice of its own."""
        setup = replace(CAMPAIGN.battle_setup(self.office, match), board="cinder-foundry", **choices)
        return CLASSIC.start(setup, SeededDice("set-up"))[0]

    def face_off(self, match, name, enemy, distance):
        """The match's battle on a bare board: it is the first one's turn, and the rest are far away."""
        arena = Arena()
        bare, arena.state = arena.state.board, self.board(match)
        state = arena.state
        for number, fighter in enumerate(state.fighters):
            fighter.at = Point(1, 1 + 1.2 * number) if fighter.side else Point(1, 47 - 1.2 * number)
        one, other = named(state, name), named(state, enemy)
        one.at, one.facing, other.at, other.facing = Point(20, 24), 90, Point(21 + distance, 24), 270
        state.board, state.active, state.phase = bare, one.side, "charges"
        return arena

    def fielded(self, one, other, name, *faces):
        """That fighter, at the start of the gangs' next battle. The faces come after the scenario roll."""
        self.settle(one, other)
        self.roll(*[1, 2] * (rating(one) == rating(other)), 2, 2, *faces)
        return named(self.board(self.meet(one, other)), name)

    def finish(self, match, state, loser, *faces):
        """End a board battle with that gang conceding. The faces are rolled from then on."""
        self.roll(*faces)
        CLASSIC.play(state, match.rosters.index(loser.key), Concede(), self.office.dice)
        self.restart(match)
        CAMPAIGN.conclude(self.office, match, type(state).model_validate_json(state.model_dump_json()))


RATS = "Boss, leader: sword\nGrub, ganger\nSlug, ganger"


def rivals(typed=THREE, faction="orlock", *, territories=(), against=RATS, vow="survival", **house):
    """A league, the Dogs and the Rats, who are Goliath. Starting experience rolls are all 4.

    Unless told otherwise the Dogs rate 332 and the Rats 342, so the Dogs pick the scenario and roll first.
    """
    league = Restarting(**house)
    dogs = league.found("Dogs", typed, faction, vow, territories)
    return league, dogs, league.found("Rats", against, "goliath", territories=())


def rating(gang):
    return CAMPAIGN.rating(gang)


def named(state, name):
    return next((fighter for fighter in state.fighters if fighter.name == name), None)


def names(members):
    return [each.name for each in members]


def kinds(items):
    return [each.kind for each in items]


def profile(fighter):
    """As the sheets write one: M WS BS S T W I A Ld."""
    return " ".join(map(str, fighter.profile.model_dump().values()))


def two_dice(total):
    return total // 2, total - total // 2


def d66(*rolls):
    return [face for roll in rolls for face in divmod(roll, 10)]


def d66_span(low, high):
    return [roll for roll in range(low, high + 1) if 1 <= roll % 10 <= 6]


def member(gang, name):
    return next(each for each in (*gang.members, *gang.former) if each.name == name)


def _keys(prompt, picks):
    if prompt.asks:
        return list(picks)
    return [
        pick
        if pick in prompt.choices
        else next(k for k, label in prompt.choices.items() if label.startswith(pick))
        for pick in picks
    ]
