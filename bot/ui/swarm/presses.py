"""What the swarm's controls do. Each is offered only when it applies, and is refused once stale."""

from collections.abc import Callable
from functools import partial

from bot.swarms import SWARMS
from bot.table_games import Happening
from bot.ui.battle.controls import Press, from_private, handles, show
from bot.ui.battle.screen import Screen
from bot.ui.swarm import forms
from bot.ui.swarm.forms import MOST_HITS
from bot.ui.swarm.panel import FLEET, LONE, VANGUARD, panel
from bot.ui.table_games import answers, offer_packing, post, report
from bot.ui.text import plain
from rules.core import table_steps
from rules.core.events import Referee
from rules.core.names import read_number
from rules.tyranids import table, table_attacks
from rules.tyranids.synapse import Link, lone_value, vanguard_value
from rules.tyranids.table import Squadron, Swarm
from rules.tyranids.table_attacks import Crew, Victim
from rules.tyranids.table_orders import Creature, give_orders
from rules.tyranids.table_words import read_centimetres, read_sightings

Step = Callable[[Swarm, Referee], object]
offer_packing(SWARMS)


async def _happen(press: Press, happening: Happening[Swarm]) -> None:
    kept, events = await SWARMS.change(press.member, press.address.id, press.address.revision, happening)
    if from_private(press.interaction):
        await show(press.interaction, Screen("Rolled."))
        await post(press.interaction, Screen("\n".join(plain(event.text) for event in events)))
        await post(press.interaction, panel(kept))
    else:
        await report(press.interaction, events, panel(kept))


async def _take(press: Press, step: Step) -> None:
    await _happen(press, partial(table_steps.take, step))


def _filled(press: Press) -> tuple[dict[str, str], list[str]]:
    """A form's answers, and what was ticked in it."""
    said = answers(press.interaction)
    return said, said.get("ticks", "").split()


@handles("swarm-test", "modal")
async def _ask_test(press: Press) -> None:
    await SWARMS.checked(press.member, press.address.id, press.address.revision)
    await press.interaction.response.send_modal(forms.control(press.address.to("swarm-tested", press.value)))


@handles("swarm-roll", "modal")
async def _ask_roll(press: Press) -> None:
    await SWARMS.checked(press.member, press.address.id, press.address.revision)
    await press.interaction.response.send_modal(
        forms.ROLLS[press.value](press.address.to(f"swarm-{press.value}"))
    )


@handles("swarm-tested")
async def _test(press: Press) -> None:
    (said, ticks), whose = _filled(press), press.address.argument
    modifier = read_number(said.get("modifier", "").replace("−", "-") or "0", "a modifier", -9, 9)
    squadron = Squadron(said.get("name", ""), modifier, "reflex" in ticks, "obedience" in ticks)
    blast = "blast" in ticks

    def step(swarm: Swarm, referee: Referee) -> None:
        if whose in (LONE, VANGUARD):
            own = lone_value(blast) if whose == LONE else vanguard_value(int(said["drones"]), blast)
            table.roll_on_own(swarm, referee, own, squadron)
        else:
            hive = swarm.hives[int(whose)]
            link = Link(read_centimetres(said["distance"]), blast, hive.imperative, hive.nexus)
            table.roll_on_hive(swarm, referee, hive.name, link, squadron)

    await _take(press, step)


def on_hive(number: int, link: Link) -> Step:
    """A typed test, with whatever powers were typed and those that the Hive Ship is known to have."""

    def step(swarm: Swarm, referee: Referee) -> None:
        hive = swarm.hives[number]
        known = link._replace(imperative=link.imperative or hive.imperative, nexus=link.nexus or hive.nexus)
        table.roll_on_hive(swarm, referee, hive.name, known, Squadron())

    return step


def link_code(link: Link) -> str:
    return f"{link.distance!r} {link.blast_marker:d} {link.imperative:d} {link.nexus:d}"


@handles("swarm-through")
async def _through(press: Press) -> None:
    distance, *flags = press.address.argument.split()
    await _take(press, on_hive(int(press.value), Link(float(distance), *(each == "1" for each in flags))))


@handles("swarm-reroll")
async def _reroll(press: Press) -> None:
    await _take(press, partial(table.reroll, influence=press.address.argument != FLEET))


@handles("swarm-stand")
async def _stand(press: Press) -> None:
    await _take(press, table.let_stand)


@handles("swarm-spend")
async def _spend(press: Press) -> None:
    def step(swarm: Swarm, referee: Referee) -> None:
        table.spend(swarm, referee, "" if press.value == FLEET else swarm.hives[int(press.value)].name)

    await _take(press, step)


@handles("swarm-turn")
async def _turn(press: Press) -> None:
    await _take(press, table.next_turn)


@handles("swarm-undo")
async def _undo(press: Press) -> None:
    await _happen(press, table_steps.undo)


@handles("swarm-instinct")
async def _instinct(press: Press) -> None:
    said, ticks = _filled(press)
    creature = Creature(
        said["ship"],
        read_centimetres(said["speed"]) if said.get("speed") else None,
        *(each in ticks for each in ("large", "blast", "unloaded", "vents", "engines")),
    )
    enemies = read_sightings(said.get("enemies", ""))
    await _take(press, lambda _, referee: give_orders(referee, creature, enemies))


@handles("swarm-claws")
async def _claws(press: Press) -> None:
    said, ticks = _filled(press)
    sets, victim = int(said["sets"]), Victim("escort" in ticks, "braced" in ticks)
    await _take(
        press, lambda _, referee: table_attacks.claws(referee, sets, victim, latched="latched" in ticks)
    )


@handles("swarm-tentacles")
async def _tentacles(press: Press) -> None:
    said, ticks = _filled(press)
    sets, victim = int(said["sets"]), Victim("escort" in ticks, "braced" in ticks)
    await _take(press, lambda _, referee: table_attacks.tentacles(referee, sets, victim))


@handles("swarm-boarding")
async def _boarding(press: Press) -> None:
    said, ticks = _filled(press)
    tyranids = Crew(
        read_number(said["hits"], "the Tyranids' hits", 1, MOST_HITS),
        int(said["ships"]),
        *(each in ticks for each in ("escorts", "blast", "orders")),
    )
    enemy = Crew(
        read_number(said["enemy"], "the enemy's hits", 1, MOST_HITS),
        escorts="enemy-escort" in ticks,
        blast_marker="enemy-blast" in ticks,
        on_orders="enemy-orders" in ticks,
        crippled="enemy-crippled" in ticks,
        bonus=("one" in ticks) + 2 * ("two" in ticks),
        doubled="khorne" in ticks,
    )
    turrets, defending = (
        read_number(said["turrets"], "the turrets", 0, forms.MOST_TURRETS),
        "defending" in ticks,
    )
    await _take(
        press,
        lambda _, referee: table_attacks.boarding(referee, tyranids, enemy, turrets, defending=defending),
    )


@handles("swarm-regenerate")
async def _regenerate(press: Press) -> None:
    said, ticks = _filled(press)
    wounds = table_attacks.Wounds(
        read_number(said["hits"], "the hits left", 1, MOST_HITS),
        int(said["criticals"]),
        *(each in ticks for each in ("whole", "blast", "hit")),
    )
    await _take(press, lambda _, referee: table_attacks.regenerate(referee, wounds))
