"""The Fight and Retreat actions, reaction attacks and the coup de grace."""

from collections.abc import Sequence

from rules.core.checks import Outcomes
from rules.core.engine import Question
from rules.core.events import Modifier
from rules.core.geometry import EPSILON, Point, bearing
from rules.core.measure import gap, within
from rules.core.sight import Cover
from rules.core.strides import steps_of
from rules.modern.agenda import question_task, stand_if_engaged, task
from rules.modern.aiming import distraction
from rules.modern.battle import Battle, faces_toward, touching
from rules.modern.checks import check
from rules.modern.fleeing import flee
from rules.modern.grips import Grip, grip_name, longest_reach
from rules.modern.injuries import take_out
from rules.modern.melee import attack
from rules.modern.prospects import ranked_grips
from rules.modern.routes import destinations, survey
from rules.modern.state import Fighter, Task
from rules.modern.travel import travel

COUP = "modern.coup-de-grace"
REACTIONS = "modern.reactions"
CONSOLIDATION = 2
_MOST_CHOICES = 12


def reach_to(fighter: Fighter, target: Fighter) -> float:
    """0 in base contact."""
    return 0 if touching(fighter.at, target.at) else gap(fighter.at, target.at)


def in_reach(battle: Battle, fighter: Fighter) -> list[Fighter]:
    """The standing enemies and the lairs that he could strike from where he is."""
    reach = longest_reach(fighter)
    return [
        each
        for each in (*battle.enemies(fighter), *battle.neutral("lair"))
        if each.condition != "down" and within(fighter.at, each.at, reach + 1)
        if touching(fighter.at, each.at)
        or (
            gap(fighter.at, each.at) <= reach + EPSILON
            and battle.sight(fighter.at, each.at) is not Cover.BLOCKED
        )
    ]


def fight(
    battle: Battle,
    fighter: Fighter,
    targets: Sequence[Fighter],
    grip: Grip | None = None,
    *,
    charging: bool = False,
    modifiers: Sequence[Modifier] = (),
) -> None:
    """With no grip named, or one that will not reach, he takes his best."""
    for target in targets:
        stand_if_engaged(battle, target)
    choices = ranked_grips(
        battle, fighter, targets[0], charging, max(reach_to(fighter, each) for each in targets)
    )
    if grip is None or sorted(grip) not in map(sorted, choices):
        grip = choices[0]
    entangled = attack(battle, fighter, targets, grip, charging=charging, modifiers=modifiers)
    provoke(battle, fighter, targets, entangled)
    if any(each.creature for each in targets):
        battle.then("after-fight", who=fighter.id, word=" ".join(each.id for each in targets))


def provoke(
    battle: Battle, attacker: Fighter, targets: Sequence[Fighter], entangled: Sequence[Fighter] = ()
) -> None:
    """Everyone who could strike back is asked to, once the blows have been settled."""
    for each in (*targets, *battle.foes(attacker)):
        hampered = any(each is other for other in entangled)
        battle.then("react", who=each.id, other=attacker.id, word="entangled" * hampered)


@question_task("react")
def _react(battle: Battle, job: Task, answer: str | None) -> Question | None:
    fighter, attacker = battle.fighter(job.who), battle.fighter(job.other)
    if not fighter.creature or fighter.condition != "standing" or attacker.condition != "standing":
        return None
    if not any(each is attacker for each in in_reach(battle, fighter)) or distraction(
        battle, fighter, attacker
    ):
        return None
    if fighter.burning:
        battle.log("modern.on-fire", f"{fighter.name} is on fire, and cannot strike back.")
        return None
    distance = reach_to(fighter, attacker)
    unarmed: list[Grip] = [] if distance else [()]
    choices = unarmed if fighter.disarmed else ranked_grips(battle, fighter, attacker, False, distance)
    if not choices:
        return None
    asks = fighter.role == "fighter" and battle.order(fighter.side, "reactions") == "ask"
    if answer is None and asks:
        named = {
            str(n): grip_name(fighter, grip).capitalize() for n, grip in enumerate(choices[:_MOST_CHOICES])
        }
        prompt = f"{fighter.name} strikes back at {attacker.name}. With what?"
        return Question(side=fighter.side, rule=REACTIONS, topic="reaction", prompt=prompt, choices=named)
    modifiers = [
        Modifier(
            "modern.turning",
            -(fighter.scrambled or not faces_toward(fighter, attacker.at)),
            "turning to face",
        ),
        Modifier("modern.broken", -2 * fighter.broken, "broken"),
        Modifier("modern.entangle", -2 * (job.word == "entangled"), "entangled"),
    ]
    fighter.scrambled = False
    grip = choices[int(answer or 0)]
    attack(battle, fighter, [attacker], grip, modifiers=modifiers, rule=REACTIONS, verb="strikes back at")
    return None


def helpless_near(battle: Battle, fighter: Fighter) -> list[Fighter]:
    """Those whom he could give the coup de grace."""
    if not battle.is_active(fighter):
        return []
    down = (each for each in battle.enemies(fighter) if each.condition == "down")
    return [
        each for each in down if within(each.at, fighter.at, 1) and not distraction(battle, fighter, each)
    ]


def coup_de_grace(battle: Battle, fighter: Fighter, victim: Fighter) -> None:
    fighter.facing = bearing(fighter.at, victim.at)
    take_out(battle, victim, fighter, why=f"is out of action, by {fighter.name}'s coup de grace", rule=COUP)


@question_task("after-fight")
def _after_fight(battle: Battle, job: Task, answer: str | None) -> Question | None:
    """A fighter who has put down every opponent may finish one off, or else move a little."""
    fighter = battle.fighter(job.who)
    standing = any(battle.fighter(each).condition in ("standing", "pinned") for each in job.word.split())
    if standing or fighter.broken or not battle.is_active(fighter):
        return None
    victims = helpless_near(battle, fighter)
    if answer is None and battle.order(fighter.side, "after-a-fight") == "ask":
        choices = {f"coup {each.id}": f"Coup de grace on {each.name}" for each in victims}
        for at, _ in destinations(battle, fighter, survey(battle, fighter, CONSOLIDATION))[:_MOST_CHOICES]:
            choices[f"move {at.x} {at.y} {at.z}"] = f"Move to {battle.where(at)}"
        prompt = f"{fighter.name} has won the fight. What now?"
        choices["stay"] = "Stay put"
        return Question(side=fighter.side, rule=COUP, topic="after a fight", prompt=prompt, choices=choices)
    deed, *words = (answer or (f"coup {victims[0].id}" if victims else "stay")).split()
    if deed == "coup":
        coup_de_grace(battle, fighter, battle.fighter(words[0]))
    elif deed == "move" and (
        route := survey(battle, fighter, CONSOLIDATION).route(Point(*map(float, words)))
    ):
        travel(battle, fighter, steps_of(route), COUP, "moves on")
    return None


def break_away(battle: Battle, fighter: Fighter, rule: str) -> bool:
    """The test to leave a combat."""
    what, outcomes = f"{fighter.name} tries to break away", Outcomes("Slips free.", "Is held.")
    return check(battle, fighter, "i", rule, what, outcomes)


def parting_blows(battle: Battle, fighter: Fighter, rule: str) -> None:
    for foe in battle.foes(fighter):
        what, outcomes = f"{foe.name} lunges after {fighter.name}", Outcomes("In time.", "Too slow.")
        if check(battle, foe, "i", rule, what, outcomes):
            battle.then("react", who=foe.id, other=fighter.id)


def retreat(battle: Battle, fighter: Fighter) -> None:
    free = break_away(battle, fighter, "modern.retreat")
    parting_blows(battle, fighter, "modern.retreat")
    if free:
        battle.then("retreat", who=fighter.id)


@task("retreat")
def _retreat(battle: Battle, job: Task) -> None:
    fighter = battle.fighter(job.who)
    if fighter.condition == "standing":
        distance = battle.dice.d6()
        flee(battle, fighter, distance, "modern.retreat", f'retreats up to {distance}" (D6):')
