"""The ``underhive-gm`` command. Each job imports only what it needs, so simulating never loads Discord."""

import argparse
import dataclasses
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from rules.core.errors import RefusalError
from rules.core.names import counted


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    try:
        return int(args.job(args))
    except RefusalError as refusal:
        print(refusal, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="underhive-gm",
        description="A Discord game master for Necromunda and Battlefleet Gothic. With DISCORD_TOKEN set, in "
        "the environment or in .env, it connects to Discord. Without, it opens a playground in your browser.",
    )
    parser.set_defaults(job=_host)
    commands = parser.add_subparsers(dest="command")

    def command(name: str, job: object, about: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=about, description=about)
        added.set_defaults(job=job)
        return added

    simulate = command("simulate", _simulate, "play whole battles between bot players, without Discord")
    simulate.add_argument("scenario", metavar="SCENARIO", help="such as gang-fight or cruiser-clash")
    simulate.add_argument("--forces", type=_pair, metavar="A,B", help="default: the scenario's own")
    simulate.add_argument(
        "--players",
        type=_pair,
        default=("normal", "normal"),
        metavar="P,Q",
        help="random, easy, normal or hard; default: normal,normal",
    )
    simulate.add_argument("--games", type=_count, default=100, metavar="N", help="default: 100")
    simulate.add_argument("--seed", type=int, default=0, metavar="S", help="the same seed, the same games")
    simulate.add_argument("--jobs", type=_count, metavar="J", help="games at once; default: one to a core")
    simulate.add_argument("--json", action="store_true", help="print the summary as JSON")

    verify = command("verify", _verify, "check every roll in a battle's log against its seed")
    verify.add_argument("file", type=Path, metavar="FILE", help="the log that was posted at the battle's end")
    verify.add_argument("--hash", default="", help="as posted when the battle began; default: the log's own")

    backup = command("backup", _host, "save every server's data in a zip file, even while the bot runs")
    backup.add_argument("file", type=Path, nargs="?", metavar="FILE", help="default: underhive-<time>.zip")
    restore = command("restore", _host, "put a backup back, keeping a copy of what it replaces")
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.add_argument("--server", type=_count, metavar="ID", help="default: every server in it")
    forget = command("forget", _host, "delete a server's data, or one member's, for good")
    forget.add_argument("server", type=_count, metavar="SERVER", help="its Discord id")
    forget.add_argument("--member", type=_count, metavar="ID", help="only this member's")
    forget.add_argument("--yes", action="store_true", required=True, help="it cannot be undone")
    command("doctor", _host, "check the settings and the data folder")
    return parser


def _pair(typed: str) -> tuple[str, str]:
    names = [name.strip() for name in typed.split(",")]
    if len(names) != 2 or not all(names):
        raise argparse.ArgumentTypeError(f"give two names with a comma between them, not {typed!r}")
    return names[0], names[1]


def _count(typed: str) -> int:
    if not typed.strip().isdecimal() or not int(typed):
        raise argparse.ArgumentTypeError(f"give a whole number of 1 or more, not {typed!r}")
    return int(typed)


def _host(args: argparse.Namespace) -> int:
    from bot.host_jobs import JOBS
    from bot.settings import StartError

    try:
        return JOBS[args.command](args)
    except StartError as error:
        print(error, file=sys.stderr)
        return 1


def _simulate(args: argparse.Namespace) -> int:
    from bot.simulating import runner, summary_text
    from rules.simulate import simulate

    run = runner(args.games, args.jobs)
    summary = simulate(args.scenario, args.forces, args.players, args.games, args.seed, run)
    print(json.dumps(dataclasses.asdict(summary), indent=2) if args.json else summary_text(summary))
    return 0


def _verify(args: argparse.Namespace) -> int:
    from rules.core.logbook import LARGEST, AlteredError, verify

    try:
        if args.file.stat().st_size > LARGEST:
            raise RefusalError(f"{args.file} is over {LARGEST // 2**20} MB, so it is no battle's log.")
        checked = verify(args.file.read_text(encoding="utf-8-sig"), args.hash)
    except OSError as error:
        raise RefusalError(f"Cannot read {args.file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise RefusalError(f"{args.file} is not UTF-8 text. Use the log as it was downloaded.") from None
    except AlteredError as altered:
        print(altered)
        return 1
    print(f"All {checked.dice} dice in {counted(checked.entries, 'entry', 'entries')} follow from the seed.")
    if args.hash:
        print("The seed gives the posted hash.")
    else:
        print(f"The hash posted when the battle began must be {checked.seed_hash}")
    return 0
