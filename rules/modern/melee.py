"""One model's close combat attacks: the dice, the hit rolls and parries."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.checks import explained, faces
from rules.core.events import Modifier, Trace, gamble
from rules.core.geometry import bearing
from rules.core.names import counted, either
from rules.modern.aiming import LAIR_PENALTY
from rules.modern.ammo import check_ammo
from rules.modern.battle import Battle, faces_toward, touching
from rules.modern.charts import AMMO_FACE
from rules.modern.grips import Blow, Grip, attack_dice, blows, grip_name
from rules.modern.hits import Hit
from rules.modern.state import Fighter
from rules.modern.wounds import strike

RULE = "modern.close-to-hit"
MOST_PARRIES = 2


@dataclass(slots=True)
class _Swing:
    blow: Blow
    target: Fighter
    die: int = 0
    bonus: int = 0
    needs: int = 0
    rerolled: bool = False

    @property
    def hits(self) -> bool:
        return self.die >= self.needs


def attack(
    battle: Battle,
    fighter: Fighter,
    targets: Sequence[Fighter],
    grip: Grip,
    *,
    charging: bool = False,
    modifiers: Sequence[Modifier] = (),
    rule: str = "modern.fight",
    verb: str = "attacks",
    at_random: bool = False,
) -> list[Fighter]:
    """The dice are dealt to the targets in turn, or ``at_random``. Those whom it entangles are returned."""
    parts = attack_dice(fighter, grip, charging) if fighter.profile.ws else []
    count = sum(number for number, _, _ in parts)
    swings = [
        _Swing(blow, battle.dice.pick(targets) if at_random else targets[number % len(targets)])
        for number, blow in enumerate(blows(fighter, grip, count))
    ]
    fighter.facing = bearing(fighter.at, targets[0].at)
    basis = ", ".join(
        reason if not n else f"+{number} {reason}" for n, (number, reason, _) in enumerate(parts)
    )
    shared = ", shared at random" * (at_random and len(targets) > 1)
    weapons = grip_name(fighter, grip)
    basis = f" ({basis})" if basis else ""
    battle.log(
        rule,
        f"{fighter.name} {verb} {either([each.name for each in targets], 'and')} "
        f"with {weapons}: {counted(count, 'die', 'dice')}{basis}{shared}.",
        also=[each for _, _, each in parts],
        trace=Trace("hit", fighter.side, (fighter.at, targets[0].at)),
    )
    symbols: list[tuple[Blow, int]] = []
    for target in targets:
        own = [swing for swing in swings if swing.target is target]
        for blow in {id(swing.blow.carried): swing.blow for swing in own}.values():
            batch = [swing for swing in own if swing.blow.carried is blow.carried]
            symbols += [(blow, 1)] * _roll(battle, fighter, batch, modifiers)
        _parry(battle, target, own)
    entangled = _resolve(battle, fighter, [swing for swing in swings if swing.hits])
    for blow, shown in symbols:
        check_ammo(battle, fighter, blow.carried, blow.number, shown)
    return entangled


def situation(battle: Battle, fighter: Fighter, target: Fighter) -> list[Modifier]:
    """What the others in the combat, and the target's nature, do to his hit rolls."""
    assists = sum(
        each is not fighter and each.side == fighter.side and len(battle.foes(each)) == 1
        for each in battle.foes(target)
    )
    interferes = sum(
        each is not target and not any(f.side == fighter.side and f is not fighter for f in battle.foes(each))
        for each in battle.foes(fighter)
    )
    activation = battle.activation_of(fighter)
    found = [
        Modifier("modern.assists", assists, "assisted"),
        Modifier("modern.assists", -interferes, "interference"),
        Modifier("modern.lairs", LAIR_PENALTY * (target.role == "lair"), "half submerged"),
        Modifier("modern.steady-hands", activation.to_hit if activation else 0, "Steady Hands"),
    ]
    return [each for each in found if each.value]


def _roll(battle: Battle, fighter: Fighter, swings: list[_Swing], given: Sequence[Modifier]) -> bool:
    """The dice of one weapon against one target. True if a sidearm shows the ammo symbol."""
    blow, target = swings[0].blow, swings[0].target
    mode, weapon, skill = blow.mode, blow.carried.weapon, fighter.profile.ws
    distant = not touching(fighter.at, target.at)
    accuracy = Modifier(weapon.rule, 0 if mode.shoots else mode.accuracy[distant], "accuracy")
    modifiers = [each for each in (*given, *situation(battle, fighter, target), accuracy) if each.value]
    bonus = sum(each.value for each in modifiers)
    needs = 6 if fighter.blind else max(2, min(6, skill - bonus))
    for swing, die in zip(swings, battle.dice.roll(len(swings)), strict=True):
        swing.die, swing.bonus, swing.needs = die, bonus, needs
    rolled = faces(swing.die for swing in swings)
    tried = gamble(fighter.side, needs, *(swing.die for swing in swings))
    also = [weapon.rule, *["modern.versatile"] * distant, *["modern.flash"] * fighter.blind]
    miss = next((swing for swing in swings if not swing.hits), None)
    if miss and "master-crafted" in mode.traits and not blow.carried.rerolled:
        miss.die, miss.rerolled, blow.carried.rerolled = battle.dice.d6(), True, True
        rolled += f", and {miss.die} on the Master-crafted re-roll"
        also.append("modern.master-crafted")
    symbol = mode.shoots and battle.dice.d6() == AMMO_FACE
    hits = sum(swing.hits for swing in swings)
    basis = "(blind)" if fighter.blind else explained(f"WS {skill}+", modifiers)
    battle.log(
        RULE,
        f"{weapon.name.capitalize()} on {target.name}: needs {needs}+ {basis}, rolls {rolled}. "
        f"{counted(hits, 'hit') if hits else 'No hits'}.{' Firepower: 1 ammo symbol.' * symbol}",
        modifiers=modifiers,
        also=[*also, *["modern.sidearm"] * mode.shoots],
        gamble=tried,
    )
    return symbol


def _parry(battle: Battle, defender: Fighter, swings: list[_Swing]) -> None:
    guards = [mode for each in defender.weapons for mode in each.weapon.modes[:1] if "parry" in mode.traits]
    guards.sort(key=lambda mode: "power" not in mode.traits)
    for guard in guards[:MOST_PARRIES] if defender.condition == "standing" else ():
        open_to = [
            swing
            for swing in swings
            if swing.hits and not swing.rerolled and "entangle" not in swing.blow.mode.traits
            if "power" in guard.traits or "power" not in swing.blow.mode.traits
        ]
        if swing := max(open_to, key=lambda each: (each.blow.mode.damage, each.die), default=None):
            was, swing.die, swing.rerolled = swing.die, battle.dice.d6(), True
            outcome = "It still hits." if swing.hits else "Turned aside."
            battle.log(
                "modern.parry",
                f"{defender.name} parries the {was}: it is re-rolled as {swing.die}. {outcome}",
            )


def _resolve(battle: Battle, fighter: Fighter, swings: list[_Swing]) -> list[Fighter]:
    entangled, hits = [], []
    for number, swing in enumerate(swings):
        mode, target = swing.blow.mode, swing.target
        if swing.die == 6 and target.role == "fighter":
            if "disarm" in mode.traits and not target.disarmed:
                target.disarmed = True
                battle.log(
                    "modern.disarm", f"A natural 6 disarms {target.name}: unarmed reactions this round."
                )
            if "entangle" in mode.traits:
                entangled.append(target)
                battle.log(
                    "modern.entangle", f"A natural 6 entangles {target.name}: -2 to hit when reacting."
                )
        front = faces_toward(target, fighter.at)
        behind = "backstab" in mode.traits and not front
        strength = (fighter.profile.s + mode.bonus if mode.strength is None else mode.strength) + behind
        hit = Hit(
            target, mode, strength, "close", swing.blow.carried.weapon.rule, fighter, fighter.at, swing.die
        )
        hit.bonus, hit.short, hit.front = swing.bonus, True, front
        hit.again = any(each.target is target and each.blow.mode is mode for each in swings[:number])
        hit.modifiers = (Modifier("modern.backstab", 1, "Backstab"),) * behind
        hits.append(hit)
    for hit in hits:
        strike(battle, hit)
    return entangled
