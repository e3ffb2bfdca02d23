"""The controller's larger parts as plain blocks, so that a picture shows which way it faces."""

from collections import defaultdict

from manifold3d import Manifold

from noughts_hw.circuits.controller import controller
from noughts_hw.mechanics import case, colours
from noughts_hw.mechanics.fittings import LIFT
from noughts_hw.mechanics.piece import Piece
from noughts_hw.mechanics.solids import fused, oblong, prism, rod
from noughts_hw.model import Part
from noughts_hw.outlines import Socket

_SOCKETS = {  # by a word of their labels
    "Square": "Squares", "Panel": "Panel", "Thinking": "Thinking lamps", "24 V": "24 V in",
    "Cam": "Camshaft", "ratchet": "Ratchets", "Bell": "Bell", "FRAM": "FRAM",
    "Corner": "Dials", "Edge": "Dials",
}  # fmt: skip
_BODIES = {  # by kind: the width, depth and height before it is turned, its name and its colour
    "pico": (21, 51, 12, "Pico, with its USB at the back", colours.BLUE),
    "expander": (9, 36, 8, "Chips", colours.PLASTIC),
    "driver": (9, 23, 8, "Chips", colours.PLASTIC),
    "timer": (9, 10, 8, "Chips", colours.PLASTIC),
    "mosfet": (10, 4.5, 18, "Chips", colours.PLASTIC),
    "regulator": (10, 4.5, 18, "Chips", colours.PLASTIC),
    "converter": (14, 7.5, 10, "Chips", colours.PLASTIC),
    "fuse": (25, 9.5, 11, "Fuses", colours.BRASS),
}


def _block(width: float, depth: float, height: float) -> Manifold:
    return prism(oblong((0, 0), width, depth), 0, height)


def _socket(part: Part) -> Manifold:
    family, count = part.spec.value.split("-")
    ways = int(count)
    width, depth = {
        "IDC": Socket((0, 0), ways).size[::-1],
        "strip": (4, 2.54 * ways),
        "XH": (2.5 * ways + 2.4, 5.8),
        "VH": (3.96 * ways, 8.5),
    }[family]
    return _block(width, depth, 9) - _block(width - 2, depth - 2, 9).translate((0, 0, 2))


def _body(part: Part) -> tuple[str, str, Manifold] | None:
    if part.spec.kind == "connector":
        name = next(name for word, name in _SOCKETS.items() if word in part.label)
        return name, colours.IVORY, _socket(part)
    if part.spec.kind == "electrolytic":
        diameter = float(part.spec.footprint.split("_D")[1].split("mm")[0])
        return "Capacitors", colours.IRON, rod(diameter, 0, 4 + 1.3 * diameter)
    if part.spec.kind in _BODIES:
        width, depth, height, name, colour = _BODIES[part.spec.kind]
        return name, colour, _block(width, depth, height)
    return None


def _refs(numbers: list[int]) -> str:
    if len(numbers) > 2:
        return f": J{numbers[0]} to J{numbers[-1]}"
    return ": " * bool(numbers) + " and ".join(f"J{n}" for n in numbers)


def pieces(z: float) -> list[Piece]:
    """On the board in its place, with its front at this height."""
    solids: dict[tuple[str, str], list[Manifold]] = defaultdict(list)
    sockets: dict[str, list[int]] = defaultdict(list)
    for part in controller().parts.values():
        if body := _body(part):
            name, colour, solid = body
            where = (*case.CONTROLLER.at((part.at.x, part.at.y)), z)
            solids[name, colour].append(solid.rotate((0, 0, part.at.turn)).translate(where))
            if part.spec.kind == "connector":
                sockets[name].append(int(part.ref[1:]))
    return [
        Piece(name + _refs(sorted(sockets[name])), fused(alike), colour, (0, 0, LIFT))
        for (name, colour), alike in solids.items()
    ]
