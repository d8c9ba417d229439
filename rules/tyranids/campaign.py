"""A splinter fleet in a campaign: its scenarios, evolution, and drones without number."""

from rules.core.checks import faces
from rules.core.company import Task
from rules.core.house import figure
from rules.core.menus import Prompt
from rules.core.names import counted
from rules.core.sequences import Picks, ask, then
from rules.gothic.campaign.book import book
from rules.gothic.campaign.doctrine import DOCTRINES, Doctrine, Draw
from rules.gothic.campaign.experience import Service
from rules.gothic.campaign.records import REGISTER_STEPS, Desk, Kind, Register
from rules.gothic.campaign.repairs import mend
from rules.gothic.codex import codex, rule_of
from rules.gothic.fleets.register import Member
from rules.gothic.fleets.values import is_capital, lose_trait
from rules.tyranids.fleet_list import CRUISER, ESCORT_DRONE, FACTION, HIVE_SHIP, of_hull

SCENARIOS, HIVE_FLEET = "tyranids.scenarios", "tyranids.hive-fleet"
EVOLUTION, DEVOLUTION = "tyranids.evolution", "tyranids.devolution"
REPAIRS, APPEALS, RENOWN = "tyranids.repairs", "tyranids.appeals", "tyranids.renown"
_FAILED, _REFLEX = "failed", "tyranids.reflex"


def _roll_scenario(office: Desk, kind: Kind, attacking: bool) -> Draw:
    rolls, first = book(office.house).rolls, ""
    if kind != "raid" and figure(office.house, HIVE_FLEET, "on"):
        die, scenario = rolls["hive-fleet-battles"].roll(office.dice)
        if scenario == "planetary-assault" and not attacking:
            scenario = "exterminatus"
        if scenario != "major-raid":
            return Draw("battle", scenario, f"rolls {die}", HIVE_FLEET)
        first = f"{die}, then "
    dice = office.dice.roll(1 if kind == "raid" else 2)
    told = f"rolls {first}{faces(dice)}{', taking the higher' * (kind != 'raid')}"
    scenario = rolls["tyranid-raids"].row(max(dice))
    return Draw("raid" if kind == "raid" else "major raid", scenario, told, SCENARIOS)


def _evolve(office: Desk, register: Register, member: Member) -> Task | None:
    """Gives the question that the result raises, if it has one."""
    rolled, cruiser = office.dice.total(2 if is_capital(member) else 1), member.ships[0].hull == CRUISER
    total = rolled - cruiser
    trait = book(office.house).rolls["evolutions"].row(total) if total > 1 else _FAILED
    told = f"{member.name} evolves: rolls {rolled}{' -1 for a cruiser' * cruiser}."
    if trait == _FAILED or trait in map(rule_of, member.traits):
        office.log(
            register,
            EVOLUTION,
            f"{told} {'It fails' if trait == _FAILED else 'A repeat, so it fails'}.",
            member.id,
        )
        return None
    if trait == _REFLEX:
        office.log(register, EVOLUTION, f"{told} A reflex, for an order of its choice.", member.id)
        return Task(name="reflex", member=member.id)
    member.traits.append(trait)
    office.log(register, EVOLUTION, f"{told} {codex().traits[trait].name}.", member.id, also=[trait])
    return None


def _learn(office: Desk, register: Register, service: Service) -> None:
    if not service.newly_crippled:
        register.agenda += filter(None, [_evolve(office, register, service.member)])
    elif service.member.traits:
        register.agenda.append(Task(name="devolve", member=service.member.id))


def _refit(office: Desk, register: Register, member: Member) -> None:
    then(register, *filter(None, [_evolve(office, register, member)]))


@REGISTER_STEPS.step("reflex")
def _reflex(office: Desk, register: Register, task: Task, picks: Picks) -> Prompt | None:
    member = register.member(task.member)
    choices = {key: trait.name for key, trait in codex().traits.items() if rule_of(key) == _REFLEX}
    if picks is None:
        return ask(
            register, _REFLEX, f"For which order does {member.name} keep the best two of 3D6?", choices
        )
    member.traits.append(picks[0])
    office.log(register, EVOLUTION, f"{member.name} gains {choices[picks[0]]}.", member.id, also=[_REFLEX])
    return None


@REGISTER_STEPS.step("devolve")
def _devolve(office: Desk, register: Register, task: Task, picks: Picks) -> Prompt | None:
    member = register.member(task.member)
    choices = {key: codex().traits[key].name for key in member.traits}
    if picks is None:
        text = f"{member.name} was crippled. Which evolution does it lose?"
        return ask(register, DEVOLUTION, text, choices) if choices else None
    lose_trait(member, picks[0], office.house)
    office.log(register, DEVOLUTION, f"{member.name} was crippled, and loses {choices[picks[0]]}.", member.id)
    return None


def _replenish(office: Desk, register: Register) -> None:
    for shoal in of_hull(register.members, ESCORT_DRONE):
        if spawned := mend(shoal, shoal.repairs_needed):
            office.log(
                register, REPAIRS, f"{shoal.name} regrows {counted(spawned, 'drone')}, free.", shoal.id
            )


DOCTRINES[FACTION] = Doctrine(
    raider=True,
    heals=True,
    appeals=("reinforcements", "refit"),
    roll_scenario=_roll_scenario,
    learn=_learn,
    refit=_refit,
    replenish=_replenish,
    companions={HIVE_SHIP: "6 Escort Drones"},
    rules={
        "gothic.appeals": APPEALS,
        "gothic.reinforcements": APPEALS,
        "gothic.campaign-repairs": RENOWN,
        "gothic.promotions": RENOWN,
    },
)
