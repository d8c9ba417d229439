"""The ``underhive-gm`` command. Each job imports only what it needs, so simulating never loads Discord."""

import argparse
import dataclasses
import json
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rules.core.errors import RefusalError
from rules.core.names import counted

if TYPE_CHECKING:
    from rules.simulate import Summary

RULES_SHOWN = 10


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    return _simulate(args) if args.command == "simulate" else _host()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="underhive-gm",
        description="A Discord game master for Necromunda. With DISCORD_TOKEN set, in the environment or in "
        ".env, it connects to Discord. Without, it opens a playground in your browser.",
    )
    about = "play whole battles between bot players, without Discord"
    simulate = parser.add_subparsers(dest="command").add_parser("simulate", help=about, description=about)
    simulate.add_argument("scenario", metavar="SCENARIO", help="such as home-defence or gang-fight")
    simulate.add_argument("--forces", type=_pair, metavar="A,B", help="default: the scenario's own")
    simulate.add_argument(
        "--players", type=_pair, default=("normal", "normal"), metavar="P,Q", help="default: normal,normal"
    )
    simulate.add_argument("--games", type=_games, default=100, metavar="N", help="default: 100")
    simulate.add_argument("--seed", type=int, default=0, metavar="S", help="the same seed, the same games")
    simulate.add_argument("--json", action="store_true", help="print the summary as JSON")
    return parser


def _pair(typed: str) -> tuple[str, str]:
    names = [name.strip() for name in typed.split(",")]
    if len(names) != 2 or not all(names):
        raise argparse.ArgumentTypeError(f"give two names with a comma between them, not {typed!r}")
    return names[0], names[1]


def _games(typed: str) -> int:
    if not typed.strip().isdecimal() or not int(typed):
        raise argparse.ArgumentTypeError(f"give a whole number of 1 or more, not {typed!r}")
    return int(typed)


def _host() -> int:
    from bot.hosting import host
    from bot.settings import StartError, read_settings

    try:
        host(read_settings())
    except StartError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _simulate(args: argparse.Namespace) -> int:
    from rules.simulate import simulate

    try:
        summary = simulate(args.scenario, args.forces, args.players, args.games, args.seed)
    except RefusalError as refusal:
        print(refusal, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    print(json.dumps(dataclasses.asdict(summary), indent=2) if args.json else _summary_text(summary))
    return 0


def _summary_text(summary: "Summary") -> str:
    sides = [f"{force} ({player})" for force, player in zip(summary.forces, summary.players, strict=True)]
    results = [*zip((f"{side} wins" for side in sides), summary.wins, strict=True), ("draws", summary.draws)]
    busiest = sorted(summary.rules.items(), key=lambda fired: (-fired[1], fired[0]))[:RULES_SHOWN]
    width = max(len(name) for name, _ in results + busiest)
    return "\n".join(
        [
            f"{summary.scenario}: {counted(summary.games, 'game')}, {summary.finished} finished",
            *(f"  {name:<{width}} {count:>7} {count / summary.games:>7.1%}" for name, count in results),
            f"{counted(len(summary.rules), 'rule')} fired (--json lists them all). Most often:",
            *(f"  {name:<{width}} {count:>7}" for name, count in busiest),
        ]
    )
