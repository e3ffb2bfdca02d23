"""The guide's pictures: one for each stage of the build, and the finished machine."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import numpy as np
from PIL import Image

from noughts_hw.mechanics import case, colours, controller_parts, face, fittings, render
from noughts_hw.mechanics import layout as at
from noughts_hw.mechanics.cabinet import MECHANISMS, Cabinet
from noughts_hw.mechanics.exploded import picture
from noughts_hw.mechanics.fasteners import SPACER
from noughts_hw.mechanics.mechanisms.lettering import outline
from noughts_hw.mechanics.piece import Piece, Vector
from noughts_hw.mechanics.raster import towards
from noughts_hw.mechanics.solids import block, place, prism, put, shifted
from noughts_hw.outlines import SYMBOL, THICKNESS

_FLAT = case.TO_FACE  # lays the face on its back
_UPRIGHT = place((0, 0, 0), y=(0, 0, 1))
_FACE_DOWN = place((0, 0, 0), (-1, 0, 0)) @ _FLAT


def _stage(cabinet: Cabinet, name: str) -> list[Piece]:
    ink = [p for plate in cabinet.plates if cabinet.stage_of(plate) == name for p in plate.ink()]
    return cabinet.stages[name] + ink


def _pale(pieces: Iterable[Piece]) -> list[Piece]:
    return [replace(p, colour=colours.BUILT) for p in pieces]


def _spread(pieces: Iterable[Piece], times: float) -> list[Piece]:
    return [replace(p, apart=tuple(np.multiply(p.apart, times))) for p in pieces]


def _printed(words: str, height: float, where: Vector, lift: float) -> Piece:
    """A caption on a board that lies level."""
    solid = prism(outline(words, height), 0, 0.1).translate(where)
    return Piece("", solid, colours.IVORY, (0, 0, lift))


def _plates(cabinet: Cabinet, *names: str) -> list[Piece]:
    return _pale(plate.piece() for plate in cabinet.plates if plate.name in names)


def _on_deck(cabinet: Cabinet) -> list[Piece]:
    return [
        p for kind in ("camshaft", "motor_dial") for one in cabinet.mechanisms(kind) for p in one
    ]


def finished(cabinet: Cabinet) -> list[Piece]:
    """In the middle of a game, on the player's turn."""
    lit = {*at.PANEL.lamps()[:1], *at.THINKING.lamps("cams")[:1], *at.THINKING.lamps("relays")[3:]}
    for group, squares in (("crosses", (1, 6, 9)), ("noughts", (3, 5, 4))):
        lit |= {lamp for square in squares for lamp in at.CELLS[square - 1].lamps(group)}
    built = [p for name in cabinet.stages if name != "lamps" for p in _stage(cabinet, name)]
    built = [
        replace(p, colour=colours.BLACK) if p.name in ("Rib", "Cross rib") else p for p in built
    ]
    return built + cabinet.lamps(lit) + _on_deck(cabinet)


def _machine(cabinet: Cabinet) -> Image.Image:
    return render.photograph(finished(cabinet), towards(19, 26.5), (1300, 1300))


def _test_cell(cabinet: Cabinet) -> Image.Image:
    sizes = cabinet.sizes
    pieces = [p for plate in face.trial_plates(sizes) for p in (plate.piece(), *plate.ink())]
    pieces += fittings.lamp_board(at.CELLS[4], sizes) + fittings.button(
        at.KEYS["Square 5"], sizes.acrylic
    )
    return picture("One square, as a test", put(pieces, _UPRIGHT), (55, 18))


def _case(cabinet: Cabinet) -> Image.Image:
    return picture("The case", _stage(cabinet, "case"), (32, 20))


def _face(cabinet: Cabinet) -> Image.Image:
    return picture("The face, seen from behind", put(_stage(cabinet, "face"), _FACE_DOWN), (50, 32))


def _lamps(cabinet: Cabinet) -> Image.Image:
    pieces = put(cabinet.stages["lamps"], _FACE_DOWN)
    for number, cell in enumerate(at.CELLS, 1):
        (x, y), z = cell.at(SYMBOL), THICKNESS - fittings.lamp_front(cell, cabinet.sizes)
        pieces.append(_printed(str(number), 22, (-x, y + 8, z), fittings.LIFT))
    behind = put(_pale(cabinet.stages["face"]), _FACE_DOWN)
    return picture("The lamp boards, seen from behind", pieces, (20, 42), behind, (1000, 1100))


def _buttons(cabinet: Cabinet) -> Image.Image:
    pieces = shifted(put(_stage(cabinet, "buttons"), _FLAT), (0, 0, -90))  # the window stays still
    return picture("The buttons", put(_spread(pieces, 3.4), _UPRIGHT), (62, 10))


def _deck(cabinet: Cabinet) -> Image.Image:
    pieces = []
    for kind, names in (
        ("camshaft", ["Camshaft"]),
        ("motor_dial", ["Corner selector", "Edge selector"]),
    ):
        for name, one in zip(names, cabinet.mechanisms(kind), strict=True):
            largest = max(one, key=lambda p: p.solid.volume())
            pieces += [replace(p, name=name * (p is largest), apart=(0, 0, 0)) for p in one]
    deck = cabinet.plate("Deck")
    pieces += [replace(p, apart=(0, 0, 0)) for p in (deck.piece(), *deck.ink())]
    return picture("The finished deck, without its walls", put(pieces, _FLAT), (8, 55))


def _bell(cabinet: Cabinet) -> Image.Image:
    (x, y), z = case.BELL, case.CEILING
    top = cabinet.plate("Top").piece()
    near = replace(top, solid=top.solid ^ block((x - 55, x + 55), (y - 99, y + 99), (z, z + 9)))
    return picture("The bell", cabinet.stages["bell"], (30, 17), _pale([near]))


def _switches(cabinet: Cabinet) -> Image.Image:
    back = cabinet.plate("Back").piece()
    low = replace(back, solid=back.solid ^ block((-190, -20), (0, 999), (0, case.DOORWAY[1])))
    return picture("The switch plate", _stage(cabinet, "switches"), (228, 30), _pale([low]))


def _base(cabinet: Cabinet) -> Image.Image:
    z = case.FOOT + cabinet.sizes.plywood + SPACER + THICKNESS
    pieces = cabinet.stages["base"] + controller_parts.pieces(z)
    base = _plates(cabinet, "Base")
    return picture("The base, from the front", pieces, (10, 52), base, (1200, 1200))


def _door(cabinet: Cabinet) -> Image.Image:
    return picture(
        "The door, seen from behind", _stage(cabinet, "door"), (238, 14), _plates(cabinet, "Back")
    )


def _closing(cabinet: Cabinet) -> Image.Image:
    inner = [p for name in ("face", "lamps", "buttons") for p in _stage(cabinet, name)]
    whole = [
        replace(p, name="Finished face" * (p.name == "Smoked window"), apart=(0, 0, 0))
        for p in inner + _on_deck(cabinet)
    ]
    pieces = shifted(whole + _stage(cabinet, "closing"), tuple(case.FACE[:3, 2] * 190))
    return picture(
        "Closing the case", pieces, (58, 14), _pale(cabinet.stages["case"] + cabinet.stages["bell"])
    )


def _mechanism(
    kind: str, title: str, view: tuple[float, float], spread: float, _: Cabinet
) -> Image.Image:
    return picture(title, _spread(MECHANISMS[kind].pieces(), spread), view, size=(1000, 1400))


PICTURES: dict[str, Callable[[Cabinet], Image.Image]] = {
    "machine": _machine,
    "test-cell": _test_cell,
    "case": _case,
    "face": _face,
    "lamps": _lamps,
    "buttons": _buttons,
    "deck": _deck,
    "bell": _bell,
    "switches": _switches,
    "base": _base,
    "door": _door,
    "closing": _closing,
    "camshaft": partial(_mechanism, "camshaft", "The camshaft", (25, 30), 1.5),
    "motor-dial": partial(_mechanism, "motor_dial", "A selector with a motor", (25, 20), 1.3),
    "ratchet": partial(_mechanism, "ratchet", "A selector with a ratchet", (-28, 26), 2.3),
}
