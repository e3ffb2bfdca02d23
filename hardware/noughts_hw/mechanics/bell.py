"""The bell. Its solenoid lies under the gong, where no finger can reach it.

The origin is on the top of the case, under the gong's middle. The solenoid strikes along x.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import sqrt

import shapely
from manifold3d import Manifold
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from noughts_hw.mechanics import colours
from noughts_hw.mechanics.fasteners import CLEARANCE, nut, screw
from noughts_hw.mechanics.mechanisms.ratchet import HEIGHT, LENGTH, NOSE, TAIL, WIDTH
from noughts_hw.mechanics.mechanisms.solenoid import THROW
from noughts_hw.mechanics.piece import Piece
from noughts_hw.mechanics.sizes import Sizes
from noughts_hw.mechanics.solids import block, disc, oblong, prism, rod, shifted, turned

BITE = 0.5  # how much of the solenoid's throw is left when the plunger meets the gong
EARS = 26  # the room left for the solenoid's own mounting tabs, which are not used
BED = 9  # the plinth's thickness
GAP = 3  # under the gong's rim
METAL = 1  # the gong's thickness
SLIDE = 3  # each way, in the clamp's slots
SCREWS = [(-28.0, 0.0), (0.0, -29.0), (0.0, 29.0)]
WIRE, WIRE_HOLE = (-18.0, 17.0), 11
_TIP = 5  # the plunger's diameter
_CLAMP = HEIGHT + 2.5
_LEG = EARS / 2 + 4


def _nose_end(sizes: Sizes) -> float:
    """Where the frame ends, so that the gong and not the solenoid stops the plunger."""
    return sqrt((sizes.gong_diameter / 2 - METAL) ** 2 - (_TIP / 2) ** 2) + BITE - NOSE


def _clamp_screws(sizes: Sizes) -> list[tuple[float, float]]:
    return [(_nose_end(sizes) - 9, y) for y in (-_LEG, _LEG)]


def _crown(sizes: Sizes) -> float:
    return BED + GAP + sizes.gong_depth


def _gong_profile(sizes: Sizes) -> BaseGeometry:
    """A dome with a short upright skirt, as radius and height."""
    radius, skirt = sizes.gong_diameter / 2 - METAL, BED + GAP + 7
    dome = affinity.scale(shapely.Point(0, 0).buffer(1, 32), radius, _crown(sizes) - skirt)
    inside = affinity.translate(dome, 0, skirt) | shapely.box(-radius, 0, radius, skirt)
    metal = inside.buffer(METAL) - inside
    return metal & shapely.box(0, BED + GAP, 99, 99)


def _plinth_profile(sizes: Sizes) -> shapely.Polygon:
    radius = sizes.gong_diameter / 2
    return shapely.Polygon([(0, 0), (radius + 4, 0), (radius + 4, 3), (radius + 1, BED), (0, BED)])


def _plinth(sizes: Sizes) -> Manifold:
    """The gong's post stands on an arch, so that the plunger's tail can pass beneath it."""
    roof, crown, half = BED + _CLAMP + 1, _crown(sizes) - 0.3, EARS / 2 + 0.5
    shoulders = block((-8, 4), (-half - 5, half + 5), (roof, roof + 2))
    solid = turned(_plinth_profile(sizes)) + (shoulders + rod(8, crown - 1, crown)).hull()
    solid += block((-8, 4), (-half - 5, half + 5), (1, roof + 1))
    solid -= block((-9, 5), (-half, half), (BED, roof))
    solid -= rod(CLEARANCE[4], roof - 1, crown + 1) + rod(8.5, roof - 1, crown - 5, sides=6).rotate(
        (0, 0, 30)
    )
    for hole in SCREWS + _clamp_screws(sizes):
        solid -= rod(CLEARANCE[3], -1, BED + 1, hole)
    for hole in _clamp_screws(sizes):
        solid -= rod(6.7, -1, 4.5, hole, 6)
    solid -= rod(9, -1, BED + 1)  # the way in for the gong's nut
    return solid - prism(disc(WIRE, WIRE_HOLE), -1, BED + 1)


def _clamp(sizes: Sizes) -> Manifold:
    """Its legs stop short of the plinth, so that the screws press it on to the frame."""
    end, top = _nose_end(sizes), BED + HEIGHT
    solid = block(
        (end - LENGTH - 2, end + 2), (-WIDTH / 2 - 2, WIDTH / 2 + 2), (top - 2.5, BED + _CLAMP)
    )
    solid += prism(oblong((end - 9, 0), 14, 2 * _LEG + 8, 3), BED + 0.5, BED + _CLAMP)
    solid -= block((end - LENGTH - 0.3, end + 0.3), (-WIDTH / 2 - 0.3, WIDTH / 2 + 0.3), (0, top))
    solid -= block((-99, 99), (-EARS / 2, EARS / 2), (0, top - 2.5))
    for hole in _clamp_screws(sizes):
        solid -= prism(oblong(hole, 2 * SLIDE + 3.4, 3.4, 1.7), 0, 99)
    return solid


def _solenoid(sizes: Sizes, phase: float) -> list[Piece]:
    end, axis, back = _nose_end(sizes), BED + HEIGHT / 2, THROW - (THROW - BITE) * phase

    def along(diameter: float, start: float, stop: float) -> Manifold:
        return rod(diameter, start, stop).rotate((0, 90, 0)).translate((end, 0, axis))

    frame = block((end - LENGTH, end), (-WIDTH / 2, WIDTH / 2), (BED, BED + HEIGHT))
    plunger = (
        along(_TIP, NOSE - 10, NOSE)
        + along(3, -LENGTH, NOSE - 9)
        + along(6.9, -LENGTH - TAIL, -LENGTH)
    )
    return [
        Piece("Solenoid", frame - along(3.2, -99, 99), colours.BLUE, (0, 0, 42)),
        Piece("Plunger", plunger.translate((-back, 0, 0)), colours.STEEL, (0, 0, 42), moves=True),
    ]


def pieces(sizes: Sizes, phase: float = 0) -> list[Piece]:
    crown = _crown(sizes)
    gong = turned(_gong_profile(sizes), 128) - rod(4.4, 0, 99)
    held = nut(4, (0, 0), crown - 5.3, -64)
    found = [
        Piece("Plinth", _plinth(sizes), colours.PRINT),
        *_solenoid(sizes, phase),
        Piece("Clamp", _clamp(sizes), colours.PRINT, (0, 0, 68)),
        Piece("Gong", gong, colours.CHROME, (0, 0, 135)),
        screw(4, 12, (0, 0), crown + METAL, 160),
        replace(held, solid=held.solid.rotate((0, 0, 30))),
    ]
    for hole in _clamp_screws(sizes):
        found += [screw(3, 25, hole, BED + _CLAMP, 105), nut(3, hole, 4.5, -22)]
    for hole in SCREWS:
        found += [screw(3, 20, hole, BED, 36), nut(3, hole, -sizes.plywood, -110, locking=True)]
    return shifted(found, (0, 0, 85))


def striking(sizes: Sizes) -> Iterator[str]:
    """The plunger must meet the gong before its own stop, and rest well clear of it."""
    solids = {piece.name: piece.solid for piece in pieces(sizes)}
    gap = solids["Plunger"].min_gap(solids["Gong"], 2 * THROW)
    if gap > THROW - 0.3:
        yield f"The plunger cannot strike the gong: it must travel {gap:.1f} of its {THROW} mm"
    if gap < 2:
        yield f"The plunger rests only {gap:.1f} mm from the gong, and must be 2 mm clear"


def prints(sizes: Sizes) -> dict[str, Manifold]:
    clamp = _clamp(sizes).rotate((180, 0, 0)).translate((0, 0, BED + _CLAMP))
    return {"bell-plinth": _plinth(sizes), "bell-clamp": clamp}
