"""A classic gang between battles: it frees its own, arms everyone, fills its ranks, then buys better."""

from rules.classic.campaign.records import Gang, Member
from rules.classic.codex import codex
from rules.players.stewards import gangs
from rules.players.stewards.steward import Errands, Steward

FULL_STRENGTH = 10
RECRUIT_PURSE = 75
"""A ganger and his gun. It buys what it can do without only from what it has above this."""
_RECRUITS = ("ganger", "biker", "cyber-zombie")
_GUNS = (("basic", ("lasgun", "autogun", "shotgun")), ("pistol", ("laspistol", "autopistol", "stub-gun")))
_LUXURIES = (("close", "sword"), ("pistol", "bolt-pistol"), ("grenade", "frag-grenades"))


def _has_gun(member: Member) -> bool:
    weapons = codex().weapons
    return any(
        mode.range for item in member.items if item.kind in weapons for mode in weapons[item.kind].modes
    )


def _arm(errands: Errands[Gang]) -> None:
    """From the stash if it can."""
    for member_id in [each.id for each in errands.roster.regulars if not _has_gun(each)]:
        spare = [item for item in errands.roster.stash if any(item.kind in kinds for _, kinds in _GUNS)]
        if not any(errands.do("move", "stash", str(item.id), str(member_id)) for item in spare):
            any(errands.do_first(("buy", str(member_id), shelf), kinds) for shelf, kinds in _GUNS)


def _spend(errands: Errands[Gang]) -> None:
    gangs.settle_captives(errands, ("pay", "cyborg", "zombie", "bounty", "sell"))
    _arm(errands)
    while (
        len(errands.roster.members) < FULL_STRENGTH
        and errands.roster.credits >= RECRUIT_PURSE
        and errands.do_first(("recruit",), _RECRUITS)
    ):
        _arm(errands)
    for member in sorted(errands.roster.regulars, key=lambda each: -each.xp):
        if errands.roster.credits > RECRUIT_PURSE:
            owned = {item.kind for item in member.items}
            any(
                errands.do("buy", str(member.id), shelf, kind)
                for shelf, kind in _LUXURIES
                if kind not in owned
            )


def _prepare(errands: Errands[Gang]) -> None:
    errands.do_first(("vow",), [each.key for each in errands.choices("vow")])


STEWARD = Steward(gangs.names, _spend, _prepare)
