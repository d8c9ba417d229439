"""Small made-up gangs, written as YakTribe and other tools write them."""

import json
from xml.sax.saxutils import escape

KEYS = ["m", "ws", "bs", "s", "t", "w", "i", "a", "ld", "cl", "wil", "int"]


def ganger(name, kind, profile, cost, xp=0, gear=(), skills=(), injuries=(), **more):
    """An item is a name, or a name and how many."""
    items = [(each, 1) if isinstance(each, str) else each for each in gear]
    return {
        "name": name,
        "type": kind,
        **dict(zip(KEYS, map(int, profile.split()), strict=False)),
        "cost": str(cost),
        "xp": str(xp),
        "equipment": [{"name": item, "qty": str(qty)} for item, qty in items],
        "skills": list(skills),
        "injuries": list(injuries),
        "notes": "",
        **more,
    }


def gang(name, house, gangers, **more):
    return {
        "gang_name": name,
        "gang_type": house,
        "credits": "40",
        "territories": [],
        **more,
        "gangers": gangers,
    }


def as_json(record):
    return json.dumps({"gang": record}).replace("/", "\\/").encode()


def as_resaved(record):
    def resaved(each):
        items = [
            {**item, "qty": int(item["qty"]), "equipment_id": "x", "cost": 0} for item in each["equipment"]
        ]
        figures = {key: value for key, value in each.items() if key != "int"}
        return {**figures, "intelligence": each["int"], "cost": int(each["cost"]), "equipment": items}

    return json.dumps({**record, "gangers": list(map(resaved, record["gangers"]))}, indent=2).encode()


def as_xml(record):
    entries = {"gangers": "ganger", "skills": "skill", "injuries": "injury", "gang_stash": "stash_item"}

    def element(tag, value):
        if tag == "equipment":
            items = [{f"equipment_{key}": text for key, text in each.items()} for each in value]
            inner = "".join(element("equipment_item", each) for each in items)
        elif tag == "territories":
            inner = "".join(element("territory", {"territory_name": each}) for each in value)
        elif isinstance(value, list):
            inner = "".join(element(entries[tag], each) for each in value)
        elif isinstance(value, dict):
            inner = "".join(element(key, each) for key, each in value.items())
        else:
            inner = escape(str(value))
        return f"<{tag}>{inner}</{tag}>\n"

    return f'<?xml version="1.0" encoding="UTF-8"?>\n{element("gang", record)}'.encode()


def old_hands(**more):
    """Classic veterans."""
    fighters = [
        ganger(
            "Vex", "Ganger", "4 5 2 3 2 2 3 1 8", 140, 95,
            ["Knife", ("Lasgun", 2), "Mesh Armor", "Sump Harpoon"],
            ["Beserk Charge", "Rapid Fire", "Rat Whisperer"],
            ["Chest Wound", "Blinded (Left)", "Arm Wound (Right)", "Rust Lung"],
            notes="Rapid Fire - Lasgun",
        ),
        ganger("Kane", "Leader", "4 4 5 3 3 1 4 1 9", 155, 70, ["Boltgun", "Knife"]),
        ganger("Zoë", "Juve", "4 3 2 3 3 1 4 1 6", 40, 24, ["Autopistol", "Knife"]),
        ganger("Mole", "Pit Slave", "4 4 2 5 3 1 2 2 7", 10, 0, ["No equipment found"]),
        ganger("Ghost", "Ganger", "4 3 3 3 3 1 3 1 7", 75, 30, ["Lasgun"]),
    ]  # fmt: skip
    record = gang("Old Hands", "Orlock", fighters, territories=["Slag", "Eel Farm"], gang_stash=["Stummers"])
    return {**record, **more}


def new_hands(**more):
    """A classic gang that has not played."""
    fighters = [
        ganger("Kane", "Leader", "4 4 4 3 3 1 4 1 8", 155, 63, ["Boltgun", "Knife"]),
        ganger("Vex", "Ganger", "4 3 3 3 3 1 3 1 7", 75, 22, ["Lasgun", "Knife"]),
        ganger("Dunn", "Juve", "4 2 2 3 3 1 3 1 6", 25, 0, ["Knife"]),
    ]
    return {**gang("New Hands", "Escher", fighters, credits="745"), **more}


def eel_cult(**more):
    """Modern veterans, of a house and of types that the bot does not know."""
    fighters = [
        ganger("Nib", "Eel Familiar", "6 4 0 2 2 1 2 1 7 7 6 7", 0, 1, status="Alive"),
        ganger(
            "Mother &ldquo;Eel&rdquo; ", "Brood Queen", "6 2 3 4 3 2 3 2 4 5 5 6", 405, 7,
            [("Plasma Pistol", 2), "Carapace Armor - Light", "Eel Prod*", "Eel Familiar"],
            ["Nerves of Steel", "Slither"], ["Eye Injury", "Out Cold"],
            status="Alive", kills="3", advance_count="2",
        ),
        ganger("Gill", "Ganger", "5 4 4 3 3 1 4 1 7 7 7 7", 90, 2, ["Shotgun - Solid/Scatter"]),
        ganger("Fin", "Ganger", "5 4 4 3 3 1 4 1 7 7 7 7", 60, 0, ["Lasgun"], status="Recovery"),
        ganger("Roe", "Ganger", "5 4 4 3 3 1 4 1 7 7 7 7", 45, 0, status="Dead"),
    ]  # fmt: skip
    facts = {"reputation": "6", "alignment": "Outlaw", "campaign_territories": ["Settlement", "Eel Farm"]}
    return {**gang("Eel&rsquo;s Own", "Eel Cult", fighters, territories=["Settlement"], **facts), **more}
