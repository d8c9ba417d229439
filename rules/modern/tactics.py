"""Gang tactics: cards that stay secret until they are played, once."""

from rules.modern.battle import Battle

RULE = "modern.tactics"
BY_THEMSELVES = ("lucky-charm", "head-start", "hold-the-line")
"""These are played by the bot at their moment, so that nobody waits."""


def deck(battle: Battle) -> dict[str, str]:
    """Every card, with its name and effect. A league's own go by their names."""
    shipped = {key: f"{card.name}: {card.effect}" for key, card in battle.codex.cards.items()}
    return shipped | {name: name for name in battle.state.league_cards}


def card_name(battle: Battle, card: str) -> str:
    return battle.codex.cards[card].name if card in battle.codex.cards else card


def reveal(battle: Battle, side: int, card: str) -> None:
    battle.state.camps[side].cards.remove(card)
    known, name = battle.codex.cards.get(card), battle.state.names[side]
    text = f"{name} play {deck(battle)[card]}." + " Its effect is for the players to settle." * (not known)
    battle.log(known.rule if known else RULE, text, also=[RULE], reveals=True)


def springs(battle: Battle, side: int, card: str) -> bool:
    """Play the card if the side holds it."""
    held = card in battle.state.camps[side].cards
    if held:
        reveal(battle, side, card)
    return held
