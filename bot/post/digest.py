"""What has happened since a player last acted, short enough for a phone's notification."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.battles.records import Battle, Entry
from rules.annals import ANNALISTS
from rules.core.names import counted, either

MOST_NAMED = 3
RULE = "core.deadline"


def digest(battle: Battle, side: int, unread: Sequence[Entry], harms: Mapping[str, float]) -> str:
    """Plain text, from what an onlooker sees. It blocks."""
    seen = battle.game.view(battle.state, None)
    events = [each.event for each in unread if not each.undone and each.event.private_to is None]
    marks = Counter(each.trace.kind for each in events if each.trace and each.trace.side == 1 - side)
    counts = {"move": marks["move"], "attack": marks["hit"] + marks["miss"] + marks["flame"]}
    told = []
    if deeds := [counted(number, deed) for deed, number in counts.items() if number]:
        told.append(f"{seen.names[1 - side]} made {either(deeds, 'and')}.")
    fates = ANNALISTS[seen.game].fates(seen) if seen.game in ANNALISTS else {}
    hurt = [fate for key, fate in fates.items() if fate.harm > harms.get(key, 0)]
    for whose, owner in (("Yours", side), ("Theirs", 1 - side)):
        worst = sorted((fate for fate in hurt if fate.side == owner), key=lambda fate: -fate.harm)
        named = [f"{fate.name} {fate.word}" for fate in worst]
        if len(named) > MOST_NAMED:
            named[MOST_NAMED - 1 :] = [f"{len(named) - MOST_NAMED + 1} more"]
        if named:
            told.append(f"{whose}: {either(named, 'and')}.")
    lines = [each.text for each in events if not each.heading and each.rule != RULE]
    return " ".join(told or lines[-1:])
