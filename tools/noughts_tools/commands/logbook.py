"""`noughts logbook`: read what the machine remembers, keep a copy of it, or change it."""

import argparse
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from noughts.chance import Chance
from noughts.devices import book as books
from noughts_sim.simulator import Simulator
from noughts_sim.visitor import play_game
from noughts_tools import options, saved_menace
from noughts_tools.bench import builders
from noughts_tools.bench.links import Link, Lost, SimLink
from noughts_tools.console import open_console
from noughts_tools.errors import UserError
from noughts_tools.logbook import report, transfer
from noughts_tools.rewrite import backup_note, rewrite
from noughts_tools.textfile import read_bytes

_SIMULATED_DAYS = 5
_MOST_SIMULATED_GAMES = 6
_BETWEEN_GAMES_MS = 300_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    form = parser.add_mutually_exclusive_group().add_argument
    form("--json", action="store_true", help="print the whole logbook as JSON, for a program")
    form(
        "--csv",
        action="store_true",
        help="print a row for each time that it was switched on, for a spreadsheet",
    )
    add = parser.add_argument
    add(
        "--save",
        metavar="FILE",
        type=Path,
        help="save a copy of the logbook, before making any change",
    )
    change = parser.add_mutually_exclusive_group().add_argument
    change(
        "--restore",
        metavar="FILE",
        type=Path,
        help="replace the logbook with a copy that --save wrote",
    )
    change("--clear", action="store_true", help="erase the logbook, and begin a new one")
    change("--forget", action="store_true", help="erase only what the brains have learnt")
    change(
        "--teach",
        metavar="FILE",
        type=Path,
        help="give the machine a MENACE that `noughts duel --save` wrote",
    )
    add("--yes", action="store_true", help="do not ask before erasing anything")
    where = parser.add_mutually_exclusive_group().add_argument
    where(
        "--port", metavar="DEVICE", help="a Pico's serial port or a Pi's socket (default: find it)"
    )
    where("--sim", action="store_true", help="use a simulated machine, after a few days of games")
    add("--config", metavar="FILE", help="with --sim, the simulated machine's settings file")
    options.add_seed_option(parser)
    parser.set_defaults(brain=None, skill=None, rack=None)


def run(args: argparse.Namespace) -> int:
    _check(args)
    given = _given(args)
    try:
        with _connected(args) as link:
            data, problem = transfer.fetch(link)
            if problem:
                _tell(f"Warning: the machine is not saving its logbook: {problem}.")
            if args.save:
                backup = rewrite(args.save, data)
                _tell(f"The logbook is saved in {args.save}.{backup_note(backup)}")
            if args.restore or args.clear or args.forget or args.teach:
                if not _agreed(args, books.decode(data), problem):
                    _tell("Nothing was changed.")
                    return 0
                _change(args, link, given)
                data, problem = transfer.fetch(link)
    except Lost as error:
        raise UserError(
            f"the connection to the machine was lost: {error}. Check it, and try again."
        ) from None
    found = report.fields(books.decode(data), problem)
    if args.json:
        print(json.dumps(found, indent=2))
    else:
        print(report.csv(found) if args.csv else report.text(found))
    return 0


def _tell(line: str) -> None:
    print(line, file=sys.stderr)  # standard output is for the report alone


def _check(args: argparse.Namespace) -> None:
    if not args.sim and (args.config is not None or args.seed is not None):
        raise UserError("--config and --seed are for --sim. A real machine has its own settings.")
    old = read_bytes(args.save) if args.save and os.path.isfile(args.save) else b""
    if old and not old.startswith(books.MAGIC):
        raise UserError(f"{args.save} exists, and is not a logbook. Give --save another name.")


def _given(args: argparse.Namespace) -> bytes:
    """The logbook to be sent, if any. A bad file is refused before the machine is touched."""
    if args.teach:
        lesson = books.Book()
        lesson.stores["menace"] = bytearray(saved_menace.read(args.teach))
        return bytes(lesson.encode())
    if not args.restore:
        return b""
    data = read_bytes(args.restore)
    try:
        books.decode(data)
    except books.Newer:
        raise UserError(f"{args.restore} is from a later release. Update noughts.") from None
    except books.Damaged:
        raise UserError(
            f"{args.restore} is damaged, or is not a logbook."
            " Name a file that `noughts logbook --save` wrote."
        ) from None
    return data[: books.length(data)]


@contextmanager
def _connected(args: argparse.Namespace) -> Iterator[Link]:
    if args.sim:
        yield SimLink(_simulator(args))
    else:
        with open_console(args.port) as link:
            yield link


def _simulator(args: argparse.Namespace) -> Simulator:
    settings = options.settings_from(args)
    if settings["exhibit"]["remember"] == "none":
        _tell('These settings keep no logbook, so the simulator is given remember = "flash".')
        settings["exhibit"]["remember"] = "flash"
    sim, chance = Simulator(settings, args.seed or 0), Chance(args.seed or 0)
    sim.settle()
    # With --restore or --teach it stands for a spare controller, which has played no games.
    for day in range(0 if args.restore or args.teach else _SIMULATED_DAYS):
        if day:
            sim.power_cycle()
            sim.settle()
        for _ in range(1 + chance.below(_MOST_SIMULATED_GAMES)):
            play_game(sim, chance)
            sim.idle(_BETWEEN_GAMES_MS)
    return sim


def _agreed(args: argparse.Namespace, book: books.Book, problem: str) -> bool:
    """Ask before anything is erased."""
    if args.clear or (args.restore and (book.games() or book.stores or problem)):
        loss = f"the machine's whole logbook (games: {book.games():,})"
    elif args.forget and book.stores:
        loss = f"all that was learnt by {' and '.join(book.stores)}"
    elif args.teach and "menace" in book.stores:
        loss = "all that the machine's own MENACE has learnt"
    else:
        return True
    if args.yes:
        return True
    with redirect_stdout(sys.stderr):
        answer = builders.read(f"This erases {loss}. Go on? [no/yes]")
    return answer.strip().lower() in ("y", "yes")


def _change(args: argparse.Namespace, link: Link, given: bytes) -> None:
    _tell("Waiting for the machine to save. Do not touch its buttons for 10 seconds.")
    if args.restore:
        transfer.change(link, "restore", given)
        _tell(f"The machine now uses the logbook from {args.restore}.")
    elif args.teach:
        transfer.change(link, "teach", given)
        _tell(f"From the next game on, its MENACE is the one in {args.teach}.")
        _tell("The opponent has not changed. To offer MENACE to visitors, see docs/machines.md.")
    elif args.forget:
        link.send("forget")
        transfer.change(link, "save")
        _tell("From the next game on, the machine has forgotten what it learnt.")
    else:
        transfer.change(link, "clear")
        _tell("The logbook is cleared.")
