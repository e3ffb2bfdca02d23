"""A copy of the firmware and the simulator whose busiest modules mypyc has compiled, for long runs.

`python -m noughts_tools.compiled FOLDER` makes it, and PYTHONPATH=FOLDER then uses it.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

# Where a campaign spends its time. A module whose class an uncompiled one extends must stay out.
BUSIEST = (
    "noughts/app.py",
    "noughts/cabinet.py",
    "noughts/chance.py",
    "noughts/game.py",
    "noughts/devices/*.py",
    "noughts/devices/displays/*.py",
    "noughts/devices/drives/*.py",
    "noughts/modes/changeover.py",
    "noughts/modes/match.py",
    "noughts/modes/play.py",
    "noughts_sim/clock.py",
    "noughts_sim/port.py",
    "noughts_sim/referee.py",
    "noughts_sim/rig.py",
    "noughts_sim/simulator.py",
    "noughts_sim/parts/*.py",
    "noughts_sim/parts/displays/[a-z]*.py",
    "noughts_sim/parts/drives/[a-z]*.py",
    "noughts_sim/parts/strikers/[a-z]*.py",
)


def with_final_constants(source: str) -> str:
    """mypyc looks a constant up at each use, unless it is `Final`. Line numbers do not change."""
    marked = re.sub(r"(?m)^(?!TYPE_CHECKING)([A-Z_][A-Z_0-9]*) = ", r'\1: "Final" = ', source)
    return marked + "from typing import Final\n"


def compile_into(folder: Path, patterns: tuple[str, ...] = BUSIEST) -> None:
    folder.mkdir(parents=True)
    for package in ("noughts", "noughts_sim"):
        shutil.copytree(str(files(package)), folder / package)
    for path in folder.rglob("*.py"):
        path.write_text(with_final_constants(path.read_text("utf-8")), "utf-8")
    modules = [str(path.relative_to(folder)) for glob in patterns for path in folder.glob(glob)]
    subprocess.run(
        [sys.executable, "-m", "mypyc", "--ignore-missing-imports", *modules],
        cwd=folder,
        env={"MYPYC_DEBUG_LEVEL": "0", **os.environ},
        capture_output=True,
        text=True,
        check=True,
    )


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m noughts_tools.compiled",
        description="Make a faster copy of the firmware and the simulator, for a long campaign.",
    )
    parser.add_argument("folder", type=Path, help="a new folder for the copy")
    folder = parser.parse_args(argv).folder
    try:
        compile_into(folder)
    except OSError as error:
        print(f"Cannot make {folder}: {error.strerror}. Name a new folder.", file=sys.stderr)
        return 1
    except subprocess.CalledProcessError as error:
        shutil.rmtree(folder)
        print(error.stdout + error.stderr, file=sys.stderr)
        print(
            "mypyc failed, as it says above. It needs a C compiler, Python's headers, and the"
            " packages that `python3 start.py test` installs.",
            file=sys.stderr,
        )
        return 1
    print(f"To use it: PYTHONPATH={folder} python -m noughts_sim.campaign")
    return 0


if __name__ == "__main__":
    sys.exit(main())
