"""A battle in words: a fighter's state and card, a side's tally, and the headline."""

from rules.classic import hooks
from rules.classic.battle import Battle
from rules.classic.codex import codex
from rules.classic.grips import grip_name, grip_of
from rules.classic.missions import mission_of
from rules.classic.nerve import bottle_due
from rules.classic.state import BattleState, Fighter
from rules.core.catalogue import catalogue
from rules.core.geometry import compass
from rules.core.names import counted, either

_PHASES = {"charges": "movement"}


def headline(state: BattleState) -> str:
    if state.result:
        return state.result.text
    side = state.names[state.active if state.to_act is None else state.to_act]
    if not state.turn:
        return f"Setting up: {side}"
    return f"Round {state.round}: {side}, {_PHASES.get(state.phase, state.phase)}"


def status(battle: Battle, fighter: Fighter) -> str:
    if not fighter.present:
        lost = "destroyed" if fighter.device else "out of action"
        return lost if fighter.condition == "out" else "left the table" if fighter.left else "not set up yet"
    facts = [
        battle.square(fighter.at),
        fighter.condition if fighter.condition != "standing" else "",
        *hooks.STATUS.all(battle, fighter),
        *(each.label for each in fighter.statuses.values()),
        f"carrying {loot} loot" if (loot := fighter.tallies.get("loot")) else "",
        "broken" * fighter.broken,
        "hidden" * fighter.hidden,
        "on overwatch" * fighter.overwatch,
        f"fighting {either([foe.name for foe in battle.foes(fighter)], 'and')}" if fighter.foes else "",
        counted(fighter.flesh_wounds, "flesh wound") if fighter.flesh_wounds else "",
        f"{fighter.wounds} of {fighter.profile.w} wounds" if 0 < fighter.wounds < fighter.profile.w else "",
    ]
    return ", ".join(filter(None, facts))


def tally(battle: Battle, side: int) -> str:
    gang = battle.gang(side)
    gone = sum(fighter.left for fighter in gang)
    counts = {"up": sum(fighter.alert or fighter.condition == "reserve" for fighter in gang) - gone}
    for fighter in gang:
        if fighter.up and fighter.helpless:
            label = next(each.label for each in fighter.statuses.values() if each.helpless)
            counts[label] = counts.get(label, 0) + 1
    counts |= {name: sum(fighter.condition == name for fighter in gang) for name in ("down", "out")}
    counts["left the table"] = gone
    counts["still to come"] = sum(map(len, battle.state.reinforcements)) if side else 0
    text = ", ".join(f"{number} {name}" for name, number in counts.items() if number)
    if battle.state.turn and not battle.state.result:
        text = "; ".join(filter(None, [text, mission_of(battle).progress(battle, side)]))
    due = battle.state.turn and not battle.state.result and bottle_due(battle, side).required
    return f"{text}; rolling to bottle" if due else text


def card(battle: Battle, fighter: Fighter) -> list[str]:
    kind, profile = codex().types[fighter.kind].name, fighter.profile
    lines = [f"{fighter.name} ({fighter.tag}), {kind} of {battle.state.names[fighter.side]}"]
    if fighter.device:
        lines.append(f"{f'BS{profile.bs} ' if fighter.weapons else ''}T{profile.t} W{profile.w}")
    else:
        lines.append(f"{profile}{f', armour {fighter.armour}+' if fighter.armour else ''}")
    facing = f", facing {compass(fighter.facing)}" if fighter.present and not fighter.device else ""
    lines.append(f"Now: {status(battle, fighter)}{facing}")
    lines += hooks.CARD.all(battle, fighter)
    for weapon in fighter.weapons:
        recharging = "recharging" if battle.state.turn < weapon.ready_on else ""
        state = f" ({weapon.lost or recharging})" if weapon.lost or recharging else ""
        fitted = [each.name for each in codex().attachments.values() if each.rule in weapon.attachments]
        name = weapon.name.capitalize() + (f" with {either(fitted, 'and')}" if fitted else "")
        lines.append(f"{name}{state}: {'; '.join(mode.describe() for mode in weapon.modes)}")
    if not fighter.device:
        lines.append(f"Fights with {grip_name(grip_of(fighter))}")
    if fighter.traits:
        lines.append("; ".join(_trait(battle, rule, choice) for rule, choice in fighter.traits.items()))
    if fighter.owner:
        lines.append(f"Tied to {battle.fighter(fighter.owner).name}")
    return lines


def _hated(state: BattleState, choice: str) -> str:
    factions = {*state.factions, *(force.faction for force in codex().forces.values())}
    names = {faction: faction.replace("-", " ").title() for faction in factions}
    names |= dict(zip(state.keys, state.names, strict=True))
    names |= {fighter.key: fighter.name for fighter in state.fighters}
    known = [names[word] for word in choice.split() if word in names]
    absent = ["enemies who are not here"] * (len(known) < len(choice.split()))
    return either([*dict.fromkeys(known), *absent], "and")


def _trait(battle: Battle, rule: str, choice: str) -> str:
    title = catalogue()[rule].title
    if rule == "classic.hatred":
        return f"{title} ({_hated(battle.state, choice)})"
    return f"{title} ({choice.rpartition('.')[2].replace('-', ' ')})" if choice else title
