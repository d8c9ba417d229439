"""Modern gangs in a league, saved and loaded again before every answer."""

from functools import cache

from rules.campaigns import campaign
from rules.modern.campaign.fighters import profile_of
from rules.modern.campaign.records import Gang
from tests.support.league import member
from tests.support.saved_league import SavedLeague

MODERN = campaign("modern")
DOGS = (
    "Kane, leader: Dodge\nTor, champion: Catfall\nVex, ganger: lasgun, flak armour\nDunn, ganger\nPip, juve"
)
RATS = "Boss, leader: Dodge\nGrub, ganger\nSlug, ganger"


class ModernLeague(SavedLeague):
    """Left alone its dice show 4: a Settlement pays 40 and sends nobody, and an injury is to the eye."""

    rules = MODERN

    def draft(self, name, typed, faction="orlock"):
        return MODERN.read_list(self.office, name.lower(), name, faction, typed)

    def found(self, name, typed, faction="orlock"):
        gang = self.office.rosters[name.lower()] = Gang.model_validate_json(_drafted(name, typed, faction))
        self.do(gang, "found")
        self.settle(gang)
        return gang

    def offered(self, gang, *path):
        return {node.label: node.detail for node in self.node(gang, *path).choices()}

    def meet(self, one, other):
        return MODERN.open_match(self.office, one, other)

    def crew(self, one, other):
        """The first gang's recruits for its next battle, by name."""
        self.settle(one, other)
        forces = MODERN.battle_setup(self.office, self.meet(one, other)).prepared.forces
        return {each.name: each for each in forces[0].fighters}

    def fill_report(self, match, *, out=(), by=None, down=(), reserve=(), bottled=(), **told):
        """``told``: ``ending`` (a choice), ``slayer`` (a name), and a pair for any other question."""
        MODERN.begin_report(self.office, match, match.rosters[0])
        while (task := match.steps[0]).name != "confirm":
            ids = {each.name: each.id for each in match.report.fighters}
            choices = match.prompt.choices
            if task.name == "pick":
                names = {"out": out, "down": down, "reserve": reserve}[task.word]
                picks = [key for key, name in choices.items() if name in names]
            elif task.name == "bottled":
                picks = list(map(str, bottled))
            elif task.name == "ending":
                picks = [told.get("ending", "played")]
            elif match.prompt.asks:
                picks = [str(told.get(task.name.removeprefix("other-"), ("", ""))[task.member])]
            elif "nobody" in choices:
                picks = [ids.get(by if task.name == "culprit" else told.get("slayer"), "nobody")]
            else:
                picks = [str(told.get("caskets", (0, 0))[task.member])]
            self.reply(match, *picks)

    def play(self, one, other, *faces, **report):
        """A table game. The faces are rolled from its confirmation on."""
        self.settle(*filter(None, (one, other)))
        match = self.meet(one, other)
        self.fill_report(match, **report)
        self.roll(*faces)
        self.reply(match, "confirm")
        assert not self.office.dice.left or one.prompt or other.prompt, "some faces were never rolled"
        return match

    def correct(self, gang, what, value, name=None):
        MODERN.correct(self.office, gang, what, member(gang, name).id if name else None, str(value))


@cache
def _drafted(name, typed, faction):
    return ModernLeague().draft(name, typed, faction).model_dump_json()


def rivals(typed=DOGS, faction="orlock"):
    """A league, the Dogs, who rate 335 and have 665 credits, and the Rats, who rate 245 and have 755."""
    league = ModernLeague()
    return league, league.found("Dogs", typed, faction), league.found("Rats", RATS, "goliath")


def figures(gang, name):
    """M WS BS S T W I A Ld Cl Wil Int."""
    return " ".join(map(str, profile_of(member(gang, name)).model_dump().values()))
