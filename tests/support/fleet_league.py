"""Fleets in a league, saved and loaded again before every answer."""

from rules.campaigns import campaign
from tests.support.saved_league import SavedLeague

GOTHIC = campaign("gothic")
NAVY = "Valour: Lunar (flagship)\nTribune: Dictator\nRed: 4 Swords"
"""180, 220 and 140 points."""
CHAOS = "Spite: Carnage (flagship)\nWrath: Murder\nJackals: 4 Infidels"
"""180, 170 and 160 points."""
SWARM = "Mother: Hive Ship\nShoal: 6 Escort Drones\nTalon: Terrifex\nFeelers: 4 Prowlers"
LISTS = {"imperial": NAVY, "chaos": CHAOS, "tyranids": SWARM}


def named(fleet, name):
    return next(each for each in fleet.members if each.name == name)


class FleetLeague(SavedLeague):
    """Left alone its dice show 4: Ld 8, a civilised world, no improvement, and Navigational Hazards."""

    rules = GOTHIC

    def found(self, faction, typed="", name=""):
        name = name or faction.capitalize()
        fleet = GOTHIC.read_list(self.office, name.lower(), name, faction, typed or LISTS[faction])
        self.do(fleet, "found")
        return fleet

    def correct(self, fleet, what, value, name=None):
        GOTHIC.correct(self.office, fleet, what, named(fleet, name).id if name else None, str(value))

    def meet(self, one, other, scenario=""):
        self.settle(*filter(None, (one, other)))
        return GOTHIC.open_match(self.office, one, other, scenario)

    def ready(self, match, **answers):
        """An answer for the step with that name, and the usual one for the rest."""
        while match.stage == "before":
            given = answers.get(match.steps[0].name)
            self.reply(match, *([given] if given else match.prompt.default()))
        return match

    def forces(self, one, other, scenario="fleet-engagement", **answers):
        return self.ready(self.meet(one, other, scenario), **answers).engagement.forces

    def fill_report(self, match, winner="0", losses=("", ""), done=("no", "no"), others=("", ""), **fates):
        GOTHIC.begin_report(self.office, match, match.rosters[0])
        while (task := match.steps[0]).name != "confirm":
            typed = {"winner": (winner,), "losses": losses, "subplot": done, "other-points": others}
            picked = [key for key, name in match.prompt.choices.items() if name in fates.get(task.word, ())]
            self.reply(match, *([typed[task.name][task.member]] if task.name in typed else picked))

    def play(self, one, other, *faces, scenario="fleet-engagement", system="neutral", **report):
        """A table game. The faces are rolled from its confirmation on."""
        match = self.ready(self.meet(one, other, scenario), system=system)
        self.fill_report(match, **report)
        self.roll(*faces)
        self.reply(match, "confirm")
        return match

    def appeal(self, fleet, kinds, *faces):
        while fleet.agenda[0].name != "appeals":
            self.answer(fleet, *fleet.prompt.default())
        self.roll(*faces)
        self.answer(fleet, kinds)


def rivals(first="imperial", second="chaos"):
    league = FleetLeague()
    return league, league.found(first), league.found(second)


def vessel(force, name):
    return next(each for each in force.ships if each.name == name)
