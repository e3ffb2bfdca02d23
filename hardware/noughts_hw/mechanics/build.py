"""Everything that is made from the cabinet: its files, its checks, its tables and its pictures."""

from collections import Counter
from pathlib import Path

from manifold3d import Manifold

from noughts_hw.mechanics import (
    bell,
    collisions,
    cutting,
    drawing,
    face,
    fingers,
    fittings,
    grid,
    leads,
    shopping,
    stages,
    strength,
)
from noughts_hw.mechanics.cabinet import MECHANISMS, Cabinet
from noughts_hw.mechanics.plates import Plate
from noughts_hw.mechanics.sizes import Sizes
from noughts_hw.mechanics.solids import printable, write_stl
from noughts_hw.model import Spec

__all__ = ["Sizes", "bought", "generate", "pictures"]

Rows = list[tuple[str, ...]]


def _case_prints(sizes: Sizes) -> dict[str, Manifold]:
    return bell.prints(sizes) | {"lock-pad": fittings.lock_pad(sizes)}


def _prints(sizes: Sizes) -> dict[str, Manifold]:
    found = _case_prints(sizes) | {"pixel-grid": grid.solid(sizes.pixel_pitch)}
    for mechanism in MECHANISMS.values():
        found |= mechanism.prints()
    return found


def _cutting_list(plates: list[Plate]) -> Rows:
    counts = Counter(plate.file for plate in plates)
    rows: Rows = [("Part", "Cut", "From", "Size in mm")]
    for plate in {plate.file: plate for plate in plates}.values():
        left, low, right, high = plate.shape.bounds
        size = f"{right - left:.0f} \N{MULTIPLICATION SIGN} {high - low:.0f}"
        rows.append((f"`{plate.file}`", str(counts[plate.file]), plate.material, size))
    return rows


def write(folder: Path, cabinet: Cabinet) -> tuple[list[str], dict[str, Rows]]:
    """The files and the cabinet's own tables, with the quick checks of each part."""
    sizes, plates = cabinet.sizes, face.trial_plates(cabinet.sizes) + cabinet.plates
    faults, rows = strength.figures(cabinet.plates, sizes)
    (folder / "cut").mkdir(parents=True, exist_ok=True)
    for plate in {plate.file: plate for plate in plates}.values():
        cutting.write(plate, sizes.kerf, folder / "cut")
        faults += [*collisions.weak_places(plate), *shopping.too_large(plate)]
    for name, solid in _prints(sizes).items():
        write_stl(solid, folder / f"{name}.stl")
        faults += printable(folder / f"{name}.stl")
    return faults, {
        "strength": rows,
        "cutting": _cutting_list(plates),
        "lead_lengths": leads.table(),
    }


def generate(folder: Path, sizes: Sizes) -> tuple[list[str], dict[str, Rows]]:
    """Writes the STL files, and the cutting files in `cut`. Returns the faults and the tables."""
    cabinet = Cabinet(sizes)
    faults, tables = write(folder, cabinet)
    faults += collisions.assembly(cabinet)
    faults += fingers.reached(cabinet.guards(), cabinet.moving())
    for name, mechanism in MECHANISMS.items():
        found, tables[name] = mechanism.figures()
        faults += found
    return list(dict.fromkeys(faults)), tables


def pictures(folder: Path) -> None:
    cabinet = Cabinet(Sizes())
    folder.mkdir(parents=True, exist_ok=True)
    for name, draw in (stages.PICTURES | {"drawing": drawing.sheet}).items():
        draw(cabinet).save(folder / f"{name}.png", optimize=True)


def bought() -> list[tuple[str, int, Spec]]:
    """Each thing to buy: its group, how many, and what it is."""
    sizes = Sizes()
    cabinet = Cabinet(sizes)
    found = shopping.cabinet(cabinet.plates + face.trial_plates(sizes), cabinet.pieces)
    groups = {"Cabinet": [*found, shopping.filament(_case_prints(sizes).values())]}
    for group, kind, count in (
        ("Camshaft", "camshaft", 1),
        ("Dials", "motor_dial", 2),
        ("Ratchets (optional)", "ratchet", 2),
    ):
        mechanism = MECHANISMS[kind]
        filament = shopping.filament(count * list(mechanism.prints().values()))
        groups[group] = [*((count * each, spec) for each, spec in mechanism.BOUGHT), filament]
    return [(group, count, spec) for group, things in groups.items() for count, spec in things]
