"""Sentries and the alarm. Until it is raised the bot plays side 1's turns, so nobody waits for them."""

import math

from rules.classic import hooks
from rules.classic.battle import Battle, gap, in_front
from rules.classic.checks import explained
from rules.classic.clouds import clouds_at
from rules.classic.grips import grip_of
from rules.classic.hooks import Volley
from rules.classic.missions import step
from rules.classic.profiles import Mode
from rules.classic.routes import gaits, survey
from rules.classic.scenarios.garrison import ATTACKERS, DEFENDERS, draw, post_guards
from rules.classic.state import Fighter, Status, Weapon
from rules.core.events import Modifier, Trace
from rules.core.geometry import EPSILON, Point, ahead, compass, inches
from rules.core.names import counted
from rules.core.sight import Cover

RULE, SPOTTING, NOISE = "classic.sentries", "classic.spotting", "classic.noise"
SCANNER, SNEAK_UP, SILENCER = "classic.bio-scanner", "classic.sneak-up", "classic.silencer"
SCREAMERS, STUMMERS = "classic.screamers", "classic.stummers"
ON_DUTY = Status(label="on sentry duty", mark="sentry", acts=False)
_NOISY = ("classic.chainsword",)
_SCANNER_RANGE = 3


def sentries(battle: Battle) -> list[Fighter]:
    return [each for each in battle.gang(DEFENDERS) if RULE in each.statuses and each.alert]


def post_sentries(battle: Battle, about: Point) -> None:
    state = battle.state
    number = battle.dice.total(int(battle.figure(RULE, "dice")))
    guards = draw(battle, DEFENDERS, number)
    told = counted(len(guards), "sentry", "sentries")
    battle.log(RULE, f"{state.names[DEFENDERS]} roll {number}, and post {told} drawn at random.")
    post_guards(battle, guards, [about], battle.figure(RULE, "edge-margin"), RULE)


@step("sentries/on-duty")
def _on_duty(battle: Battle, side: int, _answer: str | None) -> None:
    battle.state.quiet = True
    for guard in battle.gang(side):
        if guard.present:
            guard.statuses[RULE] = ON_DUTY


def raise_alarm(battle: Battle, rule: str, cause: str) -> None:
    battle.state.quiet = False
    for guard in battle.gang(DEFENDERS):
        guard.statuses.pop(RULE, None)
    battle.log(rule, f"{cause} The alarm is raised!", also=[RULE])


def _stummers(battle: Battle) -> list[Modifier]:
    return [Modifier(STUMMERS, -1, "stummers")] if STUMMERS in battle.state.perks[ATTACKERS] else []


@hooks.START_OF_TURN.add
def _patrol(battle: Battle) -> None:
    if battle.state.active == DEFENDERS:
        for sentry in sentries(battle):
            sentry.turn.faced = True
            if sentry.condition == "standing" and not sentry.foes:
                _wander(battle, sentry)


def _wander(battle: Battle, sentry: Fighter) -> None:
    """The defenders would send him toward the intruders, and the intruders away from themselves."""
    die, start = battle.dice.d6(), sentry.at
    distance = die - battle.figure(RULE, "wander-less")
    intruders = [each.at for each in battle.enemies(sentry)]
    if distance and intruders and not sentry.mounted:
        reach = abs(distance)
        around = survey(battle, sentry, gaits(sentry, "walk", sentry.profile.m)[0], reach)
        ends = [ahead(start, turn, reach * share) for share in (0.998, 0.49) for turn in range(0, 360, 30)]
        places = [
            end
            for end in ends
            if battle.fits(sentry, end) and around.cost(end) and not clouds_at(battle, end)
        ]
        best = min if distance > 0 else max
        sentry.at = best([start, *places], key=lambda place: min(gap(place, each) for each in intruders))
        sentry.turn.distance = math.dist(start, sentry.at)
    sentry.facing = battle.dice.die(360) % 360
    moved = sentry.at != start
    way = "toward" if distance > 0 else "away from"
    went = f"{inches(sentry.turn.distance)} {way} the intruders, to {battle.square(sentry.at)}"
    battle.log(
        RULE,
        f"{sentry.name} rolls {die}, {f'wanders {went},' if moved else 'stays put'} "
        f"and looks {compass(sentry.facing)}.",
        trace=Trace("move", sentry.side, (start, sentry.at)) if moved else None,
    )


def farthest_sight(battle: Battle, sentry: Fighter) -> float:
    return 6 * battle.figure(SPOTTING, "range-dice") * (_SCANNER_RANGE if sentry.has(SCANNER) else 1)


def _seems(sentry: Fighter, intruder: Fighter) -> tuple[float, list[str]]:
    """The distance that counts for spotting, and the rules that changed it."""
    distance, rules = gap(sentry.at, intruder.at), []
    if sentry.has(SCANNER):
        distance, rules = distance / _SCANNER_RANGE, [SCANNER]
    if intruder.has(SNEAK_UP):
        distance, rules = 2 * distance, [*rules, SNEAK_UP]
    return distance - EPSILON, rules


def _keep_watch(battle: Battle, sentry: Fighter) -> None:
    dice = int(battle.figure(SPOTTING, "range-dice"))
    in_sight = [
        (*_seems(sentry, each), each)
        for each in sorted(battle.enemies(sentry), key=lambda each: gap(sentry.at, each.at))
        if battle.sight(sentry, each.at) is not Cover.BLOCKED
    ]
    for distance, _, intruder in in_sight:
        if distance <= sentry.initiative * battle.figure(SPOTTING, "sure-per-initiative"):
            intruder.hidden = False
            raise_alarm(battle, SPOTTING, f"{intruder.name} is too close for {sentry.name} to miss.")
            return
    ahead_of_him = [each for each in in_sight if each[0] <= 6 * dice and in_front(sentry, each[2].at)]
    if not ahead_of_him:
        return
    reach = battle.dice.total(dice)
    scanned = f', or {_SCANNER_RANGE * reach}" by bio-scanner' * sentry.has(SCANNER)
    battle.log(
        SPOTTING,
        f'{sentry.name} peers into the gloom: {dice}D6 gives {reach}"{scanned}.',
        also=[rule for _, rules, _ in ahead_of_him for rule in rules],
    )
    for distance, _, intruder in ahead_of_him:
        if distance <= reach and _spots(battle, sentry, intruder):
            intruder.hidden = False
            raise_alarm(battle, SPOTTING, f"{sentry.name} spots {intruder.name}.")
            return


def _spots(battle: Battle, sentry: Fighter, intruder: Fighter) -> bool:
    cover = Cover.FULL if intruder.hidden else battle.sight(sentry, intruder.at)
    figure = ("in-the-open", "in-partial-cover", "in-cover")[cover]
    modifiers = [Modifier(SCANNER, 1, "bio-scanner")] * sentry.has(SCANNER) + _stummers(battle)
    needs, die = (
        int(battle.figure(SPOTTING, figure)) - sum(each.value for each in modifiers),
        battle.dice.d6(),
    )
    why = explained("hiding" if intruder.hidden else figure.replace("-", " "), modifiers)
    outcome = "Seen." if die >= needs else "Unseen."
    text = f"To spot {intruder.name}: needs {needs}+ {why}, rolls {die}. {outcome}"
    battle.log(SPOTTING, text, modifiers=modifiers)
    return die >= needs


@hooks.END_OF_MOVEMENT.add
def _screamers(battle: Battle) -> None:
    state = battle.state
    armed = state.quiet and state.active == ATTACKERS and SCREAMERS in state.perks[DEFENDERS]
    if not armed or not any(each.turn.distance for each in battle.gang(ATTACKERS)):
        return
    if _stummers(battle):
        battle.log(STUMMERS, "The stummers smother the screamers.", also=[SCREAMERS])
    elif (die := battle.dice.d6()) == 6:
        raise_alarm(battle, SCREAMERS, "The screamers go off on a 6: rolls 6.")
    else:
        battle.log(SCREAMERS, f"The screamers go off on a 6: rolls {die}. Silence.")


def silent(weapon: Weapon) -> bool:
    return SILENCER in weapon.attachments


@hooks.ORDERED_SHOT.add
def make_noise(battle: Battle, fighter: Fighter, weapon: Weapon, mode: Mode) -> None:
    if not battle.state.quiet or fighter.side != ATTACKERS:
        return
    if silent(weapon):
        battle.log(SILENCER, f"{fighter.name}'s {weapon.name} is silenced.")
        return
    strength = fighter.profile.s + mode.bonus if mode.strength is None else mode.strength
    modifiers, limit = _stummers(battle), int(battle.figure(NOISE, "heard-above"))
    needs, total = limit + 1 - strength - sum(each.value for each in modifiers), battle.dice.total(2)
    why = explained(f"over {limit} with S{strength}", modifiers)
    text = f"{fighter.name}'s {weapon.name} is heard on {needs}+ {why}: rolls {total}."
    battle.log(NOISE, f"{text} {'Heard' if total >= needs else 'Unheard'}.", modifiers=modifiers)
    if total >= needs:
        raise_alarm(battle, NOISE, "The noise carries.")


@hooks.AFTER_VOLLEY.add
def _overwatch_noise(battle: Battle, volley: Volley) -> None:
    """A volley does not say what was fired, but the rules of its line in the log do."""
    shooter = volley.shooter
    if battle.state.quiet and not battle.own_turn(shooter):
        fired = (
            (weapon, mode)
            for event in reversed(battle.events)
            if event.trace and event.trace.kind in ("hit", "miss", "flame")
            for weapon in shooter.weapons
            for mode in reversed(weapon.modes)
            if {weapon.rule, *mode.rules} <= set(event.also)
        )
        if found := next(fired, None):
            make_noise(battle, shooter, *found)


@hooks.AFTER_COMBAT.add
def _listen_and_look(battle: Battle, fought: list[Fighter]) -> None:
    """Spotting comes after the sentries' own shooting phase, so the turn that raises the alarm is spent."""
    for fighter in fought:
        if battle.state.quiet and fighter.side == DEFENDERS and fighter.alert:
            raise_alarm(battle, RULE, f"{fighter.name} survives the fight, and yells.")
    for fighter in fought:
        for held in grip_of(fighter) if battle.state.quiet else ():
            if held.weapon.kind == "pistol" or held.weapon.rule in _NOISY or hooks.NOISY.first(held.weapon):
                make_noise(battle, fighter, held.weapon, held.mode)
    for sentry in sentries(battle) if battle.state.active == DEFENDERS else ():
        if battle.state.quiet:
            _keep_watch(battle, sentry)
