"""Smoke, gas, flash and plasma: what they do to a fighter, and how long they hang about."""

import math

from rules.classic.battle import Battle, Hit, Shot
from rules.classic.checks import Outcomes, held, initiative_test, roll_under
from rules.classic.profiles import Effect
from rules.classic.state import Cloud, Fighter, Status
from rules.classic.wounds import strike
from rules.core.geometry import Point, ahead, compass, inches

GASES = ("choke", "scare", "hallucinogen")
_PLASMA_LASTS: tuple[float, float] = (3, 6)
_RULES: dict[Effect, str] = {
    "plasma": "classic.plasma-grenades",
    "smoke": "classic.smoke-grenades",
    "flash": "classic.photon-flash",
    "choke": "classic.choke-grenades",
    "scare": "classic.scare-grenades",
    "hallucinogen": "classic.hallucinogen-grenades",
}


def clouds_at(battle: Battle, point: Point) -> list[Cloud]:
    return [cloud for cloud in battle.state.clouds if math.dist(cloud.at, point) < cloud.radius]


def cloud_name(cloud: Cloud) -> str:
    return {"plasma": "plasma ball", "smoke": "smoke"}.get(cloud.effect, f"{cloud.effect} gas")


def leave_cloud(battle: Battle, shot: Shot, centre: Point, radius: float) -> None:
    effect = shot.mode.effect
    if effect and effect != "flash":
        cloud = Cloud(
            rule=_RULES[effect],
            effect=effect,
            at=centre,
            radius=radius,
            mode=shot.mode,
        )
        battle.state.clouds.append(cloud)
        battle.log(cloud.rule, f"The {cloud_name(cloud)} hangs over {battle.square(centre)}.")


def expose(battle: Battle, fighter: Fighter, effect: Effect) -> None:
    """Test a fighter against a flash or a gas."""
    rule = _RULES[effect]
    if fighter.device or not fighter.up or rule in fighter.statuses:
        return
    until = battle.next_turn_of(fighter)
    if effect == "flash":
        reroll = held(fighter, "classic.photo-contacts", "classic.photo-visor", "classic.bionic-eye")
        outcomes = Outcomes("Looks away in time.", "Blinded.")
        if not initiative_test(
            battle, fighter, rule, f"The flash catches {fighter.name}", outcomes, reroll=reroll
        ):
            fighter.statuses[rule] = Status(
                label="blinded", until=until, limit=int(battle.figure(rule, "blinded-skill"))
            )
        return
    toughness = fighter.profile.t
    if roll_under(
        battle,
        rule,
        f"{fighter.name} breathes the {effect} gas",
        toughness,
        f"T{toughness}",
        Outcomes("Unaffected.", {"choke": "Choking.", "scare": "Panic rises."}.get(effect, "Hallucinating.")),
        reroll=held(fighter, "classic.filter-plugs", "classic.respirator"),
    ):
        return
    if effect == "scare":
        battle.shaken.append((fighter, rule, "fights the panic"))
        return
    fighter.overwatch = False
    fighter.statuses[rule] = (
        Status(label="choking", crawls=True, limit=max(0, int(battle.figure(rule, "crawl"))))
        if effect == "choke"
        else Status(label="hallucinating", acts=False, until=until)
    )


def engulf(battle: Battle, fighter: Fighter, cloud: Cloud) -> None:
    """He has walked into a cloud, or it has drifted over him."""
    if cloud.effect == "plasma":
        battle.log(cloud.rule, f"The plasma ball engulfs {fighter.name}.")
        strike(battle, Hit(fighter, cloud.mode, cloud.mode.strength or 0, "shot", cloud.rule))
    elif cloud.effect in GASES:
        expose(battle, fighter, cloud.effect)


def roll_for_clouds(battle: Battle) -> None:
    state = battle.state
    for cloud in [cloud for cloud in state.clouds if not cloud.source]:
        die = battle.dice.d6()
        what = f"The {cloud_name(cloud)} at {battle.square(cloud.at)}: rolls {die}."
        gone, drifts = _PLASMA_LASTS
        if cloud.effect != "plasma":
            gone, drifts = (battle.figure("classic.clouds", name) for name in ("gone-up-to", "drifts-from"))
        if die <= gone:
            state.clouds.remove(cloud)
            battle.log("classic.clouds", f"{what} It is gone.", also=[cloud.rule])
        elif die < drifts:
            battle.log("classic.clouds", f"{what} It stays.", also=[cloud.rule])
        else:
            distance, heading = battle.dice.d6(), battle.dice.die(360)
            cloud.at, cloud.fading = ahead(cloud.at, heading, distance), True
            drift = f"It drifts {inches(distance)} {compass(heading)}, and goes at the end of the turn."
            battle.log("classic.clouds", f"{what} {drift}", also=[cloud.rule])
            for fighter in battle.present():
                if cloud in clouds_at(battle, fighter.at):
                    engulf(battle, fighter, cloud)


def clear_lungs(battle: Battle, fighter: Fighter) -> None:
    rule = _RULES["choke"]
    if rule in fighter.statuses and not any(
        cloud.effect == "choke" for cloud in clouds_at(battle, fighter.at)
    ):
        del fighter.statuses[rule]
        battle.log(rule, f"{fighter.name} is out of the gas and can breathe again.")
