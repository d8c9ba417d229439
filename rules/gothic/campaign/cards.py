"""A register as it is read: its card, and rows for a spreadsheet."""

from collections.abc import Iterator

from rules.core.campaign import Card, Section
from rules.core.house import House
from rules.core.names import counted
from rules.gothic.campaign.book import book, rank_of
from rules.gothic.campaign.favours import DRILL, describe
from rules.gothic.campaign.records import Register
from rules.gothic.codex import codex
from rules.gothic.fleets.building import class_name, option_names
from rules.gothic.fleets.reading import officer_name
from rules.gothic.fleets.register import RANKED, Design, Member
from rules.gothic.fleets.values import composition, is_capital, total_value, value_of, vessels_of
from rules.gothic.profiles import Profile


def summary(register: Register, house: House) -> list[str]:
    value, faction = total_value(register.members, house), codex().factions[register.faction].name
    if register.status == "draft":
        most = book(house).navies[register.faction].points
        left = f"{most - value:,} left" if value <= most else f"{value - most:,} over"
        return [f"{faction} · {value:,} of {most:,} points · {left}"]
    rank = rank_of(register, house)
    post = [f"{rank.title}, Ld {rank.leadership}"] * any(each.officer == RANKED for each in register.members)
    post += [counted(rank.rerolls, "re-roll")] * bool(post or not rank.title)
    due = [counted(register.repair_points, "repair point")] * bool(register.repair_points)
    due += [counted(sum(register.reinforcements), "reinforcement")] * bool(register.reinforcements)
    systems = ", ".join(book().systems[key].name for key in register.systems)
    lines = [
        f"{faction} · renown {register.renown} · {value:,} points · {counted(register.games, 'game')}",
        " · ".join([*post, *_names(register.marks)]),
        systems and f"Systems: {systems}",
        f"To spend: {', '.join(due)}" * bool(due),
        *(
            describe(register, each)
            for each in register.favours
            if not book().favours[each.kind].lasts or each.kind == DRILL
        ),
    ]
    return list(filter(None, lines))


def _names(traits: list[str]) -> list[str]:
    return [codex().traits[each].name for each in traits]


def variant_name(design: Design) -> str:
    """Its class, with its options unless the class's name says them."""
    name, options = class_name(design), option_names(design)
    plain = name == codex().hulls[design.hull].profile.name
    return f"{name} ({', '.join(options)})" if options and plain else name


def condition(member: Member) -> str:
    lost, damage = sum(ship.lost for ship in member.ships), sum(ship.damage for ship in member.ships)
    parts = [f"{counted(lost, 'escort')} lost"] * bool(lost) + [f"{counted(damage, 'hit')} down"] * bool(
        damage
    )
    return ", ".join(parts + ["withdrawn"] * member.withdrawn)


def _post(member: Member) -> list[str]:
    rerolls = [counted(member.rerolls, "extra re-roll")] * bool(member.rerolls)
    return [*[officer_name(member.officer)] * bool(member.officer), *_names(member.marks), *rerolls]


def _armament(profile: Profile) -> Iterator[str]:
    """A line for each mount. The two sides are always alike."""
    for mount in dict.fromkeys(each.mount for each in profile.weapons if each.mount != "starboard"):
        told = [each.describe().removeprefix(f"{mount} ") for each in profile.weapons if each.mount == mount]
        if mount == "port":
            yield f"Each side: {'; '.join(each.removesuffix(', left') for each in told)}"
        else:
            yield f"{mount.capitalize()}: {'; '.join(told)}"


def section(member: Member, house: House) -> Section:
    vessels, leadership = vessels_of(member, house), member.leadership
    figures: dict[str, object] = {"Ld": leadership} if leadership else {}
    if is_capital(member):
        p = vessels[0].final_profile
        figures |= {"Hits": p.hits, "Speed": p.speed, "Turn": p.turns, "Shields": p.shields}
        figures |= {
            "Armour": f"{p.prow_armour}/{p.armour}" if p.prow_armour else p.armour,
            "Turrets": p.turrets,
        }
        extras = [each for key in member.ships[0].fittings if not (each := codex().fittings[key]).weapons]
        arms = [*_armament(p), ", ".join(each.name for each in extras)]
    else:
        kinds = [variant_name(ship) for ship in member.ships]
        arms = [", ".join(f"{kinds.count(kind)} × {kind}" for kind in dict.fromkeys(kinds))]
    lines = [
        ", ".join(_post(member) + [f"Sails in {member.squadron}"] * bool(member.squadron)),
        *(each for each in arms if each != composition(member)),
        ", ".join(_names(member.traits)),
        condition(member).capitalize(),
    ]
    title = f"{member.name} · {composition(member)} · {value_of(member, house)} points"
    return Section(title, tuple(filter(None, lines)), member.id, {k: str(v) for k, v in figures.items()})


def card(register: Register, house: House) -> Card:
    sections = [section(member, house) for member in register.members]
    if register.former:
        sections.append(Section("Lost", (", ".join(member.name for member in register.former),)))
    return Card(register.name, tuple(summary(register, house)), tuple(sections))


def rows(register: Register, house: House) -> list[dict[str, str | int]]:
    return [
        {
            "Fleet": register.name,
            "Name": member.name,
            "Class": composition(member),
            "Options": "; ".join(dict.fromkeys(name for ship in member.ships for name in option_names(ship))),
            "Officer": "; ".join(_post(member)),
            "Ld": member.leadership or "",
            "Points": value_of(member, house),
            "Improvements": "; ".join(_names(member.traits)),
            "Games": member.games,
            "State": condition(member),
        }
        for member in register.members
    ]
