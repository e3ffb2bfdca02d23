"""Regenerates and checks the hardware design. docs/hardware.md lists the tools that it needs."""

import argparse
import dataclasses
import os
import sys
import tempfile
from pathlib import Path

from noughts_hw.mechanics.sizes import Sizes
from noughts_hw.outlines import OUTLINES
from noughts_hw.shell import OUTPUT, ROOT, ToolError

# The networks are small, and numpy's threads would only get in each other's way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _route(names: list[str], scratch: Path) -> list[str]:
    from noughts_hw.kicad import pcb
    from noughts_hw.layout import router, tracks
    from noughts_hw.machine import Design
    from noughts_hw.sheets import sheets

    design = Design.draw()
    for name in dict.fromkeys(names):
        board = design.boards[name]
        pads = pcb.pads(board, pcb.build(sheets(board), [], scratch / name))
        tracks.save(name, router.Router(board, pads, scratch).route(print))
    return []


def _make(write: bool) -> list[str]:
    from noughts_hw import manual, outputs, review, stamps
    from noughts_hw.machine import Design

    design = Design.draw()
    faults, tables = manual.judge(design)
    if faults:
        return faults
    jobs, pages = outputs.jobs(design), manual.changed(ROOT / "docs", tables)
    if write:
        for name in stamps.remake(jobs, OUTPUT):
            print(f"Made the files for: {name}", flush=True)
        for path, text in pages.items():
            path.write_text(text, "utf-8")
    elif stale := [*stamps.stale(jobs, OUTPUT), *(f"docs/{path.name}" for path in pages)]:
        return [f"Out of date: {', '.join(stale)}. Run `python hardware/make.py build`."]
    faults = [f"Nothing makes output/{name}: move or delete it." for name in stamps.strays(OUTPUT)]
    faults += review.files(design, OUTPUT / "boards")
    moved = any("DRC" in fault for fault in faults)
    return faults + ["If a part or a net has changed, route its board again."] * moved


def _cabinet(args: argparse.Namespace) -> list[str]:
    from noughts_hw.mechanics import build

    sizes = Sizes(**{size.name: getattr(args, size.name) for size in dataclasses.fields(Sizes)})
    if OUTPUT in (args.into.resolve(), *args.into.resolve().parents):
        raise ToolError("hardware/output holds the usual sizes. Give --into another folder.")
    args.into.mkdir(parents=True, exist_ok=True)
    return build.generate(args.into, sizes)[0]


def _front(args: argparse.Namespace, scratch: Path) -> None:
    from noughts_hw import weekend
    from noughts_hw.drawings import paper_front

    pitch = paper_front.PITCH if args.pitch is None else args.pitch
    hole = paper_front.BUTTON if args.hole is None else args.hole
    sheets = [paper_front.panel_sheet(weekend.settings(), pitch), paper_front.button_sheet(hole)]
    if not args.folder.is_dir():
        raise ToolError(f"{args.folder} is not a folder. Make it first, or name another.")
    paper_front.write_pdfs(sheets, args.folder, scratch)
    print(f"Wrote front-a4.pdf and front-letter.pdf in {args.folder}.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser(
        "build", help="run every check and, if all pass, update the generated files"
    )
    commands.add_parser("check", help="run every check, and fail if a generated file is stale")
    route = commands.add_parser("route", help="lay a board's tracks afresh")
    route.add_argument("boards", nargs="+", choices=OUTLINES)
    front = commands.add_parser("front", help="draw the weekend build's front for other sizes")
    front.add_argument("folder", type=Path, help="where the PDF files go")
    front.add_argument("--pitch", type=float, metavar="MM", help="from one pixel to the next")
    front.add_argument("--hole", type=float, metavar="MM", help="for each button")
    cabinet = commands.add_parser("cabinet", help="make the cut and printed parts for other sizes")
    cabinet.add_argument("--into", type=Path, required=True, metavar="FOLDER")
    for size in dataclasses.fields(Sizes):
        flag, about = f"--{size.name.replace('_', '-')}", size.metadata["help"]
        cabinet.add_argument(flag, type=float, default=size.default, metavar="MM", help=about)
    return parser


def main(argv: list[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            if args.command == "front":
                _front(args, Path(scratch))
                return 0
            if args.command == "route":
                faults = _route(args.boards, Path(scratch))
            elif args.command == "cabinet":
                faults = _cabinet(args)
            else:
                faults = _make(args.command == "build")
    except ModuleNotFoundError as error:
        print(f"{error}. Install with: pip install -e '.[hardware]'", file=sys.stderr)
        return 2
    except ToolError as error:
        print(error, file=sys.stderr)
        return 2
    except OSError as error:
        print(
            f"{error.filename}: {error.strerror}. Name a folder that you can write.",
            file=sys.stderr,
        )
        return 2
    done = {"route": "Routed.", "cabinet": "Wrote the files, and every check passes."}
    print("\n".join(faults) or done.get(args.command, "Every check passes."))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
