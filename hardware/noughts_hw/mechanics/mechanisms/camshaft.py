"""The camshaft, with its followers, gearmotor and index switch. The origin is on the deck."""

from dataclasses import replace
from functools import cache
from math import atan2, degrees, radians, sqrt

import numpy as np
from manifold3d import Manifold
from shapely import Polygon, affinity, box, union_all
from shapely.geometry.base import BaseGeometry

from noughts_hw.catalogue import DECOUPLER
from noughts_hw.mechanics import colours
from noughts_hw.mechanics.fasteners import screw
from noughts_hw.mechanics.mechanisms import cam_proofs, cams, common
from noughts_hw.mechanics.mechanisms.cams import CAMS, FOLLOWER, INDEX, Lever
from noughts_hw.mechanics.mechanisms.common import BASE, TAPPED, grounded, link, spun, stock, swung
from noughts_hw.mechanics.mechanisms.lettering import outline
from noughts_hw.mechanics.mechanisms.report import Figures, Report
from noughts_hw.mechanics.piece import Piece, Vector
from noughts_hw.mechanics.solids import block, disc, fused, oblong, place, prism, put, rod
from noughts_hw.model import Point, Spec

ROOM = (-82, 0, 82, 68)
SCREWS: list[Point] = [(-58, 18), (34, 18), (-33, 50), (33, 50)]
OPENINGS = [oblong((-77.5, 7), 8, 12, 1.5), oblong((37, 8), 14, 8, 1.5)]  # for the two leads
PITCH, WIDTH = 11, 6  # of the cams
FIT = 0.15  # added to the holes for the square bar
GRIP = 0.05  # taken from the hole in the motor's gear, which has no glue
BAR, JOURNAL = 5, 10
WALL = (69, 73)  # from the middle to each end wall's faces
END = (73.5, 79.5)  # and to those of the wheels outside them

# The parts are drawn in section, as cams.py draws them, with their z along the shaft.
AXIS = (41, 24)
SECTION = place((0, *AXIS), (0, 1, 0), (0, 0, 1))
TEETH = 27  # of module 1, on each gear
MOTOR = (-sqrt((TEETH + 0.2) ** 2 - 8.5**2), -8.5)  # 0.2 mm further apart, for backlash
_FLOOR = -AXIS[1]
_ROLLER = 2.4
_SWITCH = -cams.TAIL[0] - cams.CLOSES * cams.LEVERAGE - 14.5  # its line of screws
_SWITCH_SCREWS = [(_SWITCH, -12.5), (_SWITCH, -3.0)]


def cam_x(number: int) -> float:
    return PITCH * (number - (CAMS + 1) / 2)


def _square(spare: float) -> Polygon:
    half = (BAR + spare) / 2
    return box(-half, -half, half, half)


def _on_bar(shape: BaseGeometry, length: float, hub: float) -> Manifold:
    """A wheel and its hub, as printed."""
    solid = prism(shape, 0, WIDTH) + rod(hub, 1, length, sides=48)
    return solid - prism(_square(FIT), -1, 30)


def _marked(shape: BaseGeometry, mark: str, length: float, hub: float) -> Manifold:
    """The marks of all the wheels go on the same side of the bar."""
    letters = affinity.translate(outline(mark, 4), 0, 8.6)
    return _on_bar(shape, length, hub) + prism(letters, WIDTH - 1, WIDTH + 0.5)


@cache
def _cam(number: int) -> Manifold:
    return _marked(cams.cam(number), str(number), PITCH, JOURNAL)


@cache
def _index(setting: bool = False) -> Manifold:
    """Its lever is on the far side from the followers."""
    wheel = INDEX.blank(cams.CLOSES) if setting else spun(cams.index_wheel(), 180)
    length = END[1] + cam_x(1) - WIDTH / 2
    plain = _on_bar(wheel, length, JOURNAL)
    return plain - prism(affinity.translate(outline("S" if setting else "I", 4), 0, 9), 5.4, 7)


@cache
def _gear_outline() -> Polygon:
    """Involute teeth of 20 degrees, thinned for printing."""
    base = TEETH / 2 * np.cos(radians(20))
    radii = np.linspace(TEETH / 2 - 1.25, TEETH / 2 + 1, 6)
    pressure = np.arccos(np.minimum(1, base / radii))
    half = 0.72 / (TEETH / 2) + 0.0149 - (np.tan(pressure) - pressure)
    tooth = np.concatenate([radii * np.exp(-1j * half), (radii * np.exp(1j * half))[::-1]])
    points = np.outer(np.exp(2j * np.pi * np.arange(TEETH) / TEETH), tooth).ravel()
    return Polygon(np.column_stack([points.real, points.imag]))


@cache
def _gears() -> tuple[Manifold, Manifold]:
    length = END[1] - (cam_x(CAMS) - WIDTH / 2 + PITCH)
    pinion = prism(_gear_outline() - _motor_shaft(-GRIP), 0, WIDTH)
    return _on_bar(_gear_outline(), length, JOURNAL), pinion


def _motor_shaft(spare: float) -> BaseGeometry:
    return disc((0, 0), 3 + spare) & box(-2, -2, 1 + spare / 2, 2)


@cache
def _lever(lever: Lever) -> Manifold:
    return prism(lever.outline - disc(lever.pivot, 3.4), 0, WIDTH)


@cache
def _frame() -> Manifold:
    index = (-INDEX.pivot[0], -INDEX.pivot[1])
    foot = box(-39, _FLOOR, 24, _FLOOR + BASE)
    wall = (foot | link(((0, 0), 17), (FOLLOWER.pivot, 10))).convex_hull
    left = (wall | disc(index, 8) | box(-39, -9, -30, 2)).convex_hull
    slots = [oblong(at, 5, 2.3, 1.1) for at in _SWITCH_SCREWS]
    left -= union_all([*slots, disc(index, TAPPED)])
    x, y = MOTOR
    post = (box(15.5, _FLOOR, 22.5, _FLOOR + 1) | disc(FOLLOWER.pivot, 7)).convex_hull
    edges = [-WALL[1], *(cam_x(n) + side * (WIDTH / 2 + 0.3) for n in range(1, CAMS + 1)
                         for side in (-1, 1)), WALL[1]]  # fmt: skip
    solid = fused(
        [
            prism(foot, -WALL[1], WALL[1]),
            prism(left, -WALL[1], -WALL[0]),
            prism(wall, *WALL),
            prism(box(x - 7, _FLOOR, x + 7, y + 8), 58, WALL[1]),  # a sleeve for the gearbox
            prism(box(x - 5, _FLOOR, x + 5, y - 6.2), 45, 59),
            *(prism(post, a, b) for a, b in zip(edges[::2], edges[1::2], strict=True)),
        ]
    )
    solid -= prism(disc((0, 0), JOURNAL + 0.4) | disc(FOLLOWER.pivot, 3.2), -99, 99)
    solid -= prism(oblong(MOTOR, 10.3, 12.3, 0.1), 40, WALL[1] - 1) + rod(5, 60, 99, MOTOR)
    solid -= block((x - 9, x + 9), (y - 10, y - 8), (49, 53))  # for a cable tie
    solid = solid.transform(SECTION[:3]) - common.deck_holes(SCREWS)
    windows = [oblong((-11, 4), 76, 18, 3), oblong((0, 34), 128, 20, 3), OPENINGS[1].buffer(0.5)]
    return solid - prism(union_all(windows), -1, BASE + 0.01)


def _switch(pressed: float) -> list[Piece]:
    """An Omron SS with its roller so far from the shaft."""
    z, x = (-WALL[1] - 6.4, -WALL[1]), _SWITCH
    holes = union_all([disc(at, 2.35) for at in _SWITCH_SCREWS])
    body = prism(box(x - 2.9, -17.7, x + 7.3, 2.1) - holes, *z)
    tabs = [box(x - 6.4, y - 0.25, x, y + 0.25) for y in (-15.9, -8.6, 0.2)]
    body += prism(union_all(tabs) - box(x - 2.8, -20, 0, 9), z[0] + 1.6, z[1] - 1.6)
    roller = (-pressed - _ROLLER, -cams.TAIL[1])
    arm = link(((x + 8.2, -0.5), 0.5), ((roller[0] - 2, roller[1]), 0.5)) | disc(
        roller, 2 * _ROLLER
    )
    found = [
        Piece("Microswitch", body, colours.PLASTIC, (0, 0, -22)),
        Piece("Roller", prism(arm, z[0] + 1.6, z[1] - 1.6), colours.STEEL, (0, 0, -22), True),
    ]
    for at in _SWITCH_SCREWS:
        nut = rod(4.6, -WALL[0], 1.6 - WALL[0], at, 6) - rod(2, -99, 0, at)
        found += [_from_left(2, 12, at, z[0], 42), Piece("M2 nut", nut, colours.STEEL, (0, 0, 9))]
    return found


def _from_left(size: int, length: int, at: Point, z: float, apart: float) -> Piece:
    upright = screw(size, length, at, -z, 0)
    return replace(upright, solid=upright.solid.mirror((0, 0, 1)), apart=(0, 0, -apart))


def _drive(angle: float) -> list[Piece]:
    gear, pinion = _gears()
    mesh = degrees(atan2(MOTOR[1], MOTOR[0]))  # with an odd count, a tooth faces a gap
    gear = swung(gear.mirror((0, 0, 1)), angle).translate((0, 0, END[1]))
    shaft = prism(_motor_shaft(-GRIP - 0.02), -1.5, 7.5)  # drawn thin, as the gear must stretch
    pinion, shaft = (
        swung(part, 2 * mesh - angle).translate((*MOTOR, END[0])) for part in (pinion, shaft)
    )
    face = WALL[1] - 1
    can = prism(disc(MOTOR, 12) & oblong(MOTOR, 10, 12, 0.1), face - 28, face - 12.5)
    gearbox = prism(oblong(MOTOR, 10, 12, 0.1), face - 12.5, face)
    out: Vector = (0, 0, -45)
    return [
        Piece("Shaft gear", gear, colours.IVORY, (0, 45, 30), True),
        Piece("Motor gear", pinion, colours.IVORY, (0, 0, 30), True),
        Piece("Gearmotor", can + gearbox, colours.STEEL, out),
        Piece("Motor's shaft", shaft, colours.STEEL, out, True),
    ]


def pieces(phase: float = 0, selector: str = "corner") -> list[Piece]:
    angle = 360 * phase

    def turning(name: str, solid: Manifold, z: float, colour: str, apart: Vector) -> Piece:
        return Piece(name, swung(solid, angle).translate((0, 0, z)), colour, apart, moves=True)

    found = []
    for n in range(1, CAMS + 1):
        z, swing = cam_x(n) - WIDTH / 2, FOLLOWER.swing(FOLLOWER.lift(cams.cam(n), angle))
        follower = swung(_lever(FOLLOWER), swing, FOLLOWER.pivot).translate((0, 0, z))
        found.append(turning("Cam", _cam(n), z, colours.BRASS, (0, 45, 0)))
        found.append(Piece("Follower", follower, colours.IVORY, (35, 20, 0), moves=True))
    lift = INDEX.lift(cams.index_wheel(), angle)
    lever = swung(_lever(INDEX), INDEX.swing(lift), INDEX.pivot).rotate((0, 0, 180))
    pivot = (-INDEX.pivot[0], -INDEX.pivot[1])
    found += [
        turning("Square bar", prism(_square(0), 0, 158), -79, colours.STEEL, (0, 80, 0)),
        turning("Index wheel", _index(), -END[1], colours.BRASS, (0, 45, -30)),
        Piece("Index lever", lever.translate((0, 0, -END[1])), colours.IVORY, (0, 0, -22), True),
        _from_left(3, 10, pivot, -END[1] - 0.3, 42),
        Piece("Followers' rod", rod(3, -73, 73, FOLLOWER.pivot), colours.STEEL, (55, 20, 0)),
        *_switch(cams.TAIL[0] + lift * cams.LEVERAGE + 0.02),
        *_drive(angle),
    ]
    fixings = common.deck_fixings(SCREWS, 14, BASE, 22)
    return [Piece("Frame", _frame(), colours.PRINT), *put(found, SECTION), *fixings]


def _test_plate() -> Manifold:
    """It holds one cam and one follower, to try before the rest are printed."""
    plate = link(((0, 0), 17), (FOLLOWER.pivot, 10), ((-14, -20), 10))
    return prism(plate - disc((0, 0), JOURNAL + 0.4) - disc(FOLLOWER.pivot, TAPPED), 0, 5)


def prints() -> dict[str, Manifold]:
    gear, pinion = _gears()
    follower = _lever(FOLLOWER)
    found = {f"cam-{n:02}": _cam(n) for n in range(1, CAMS + 1)} | {
        "cam-followers": fused(follower.translate((12 * n, 0, 0)) for n in range(CAMS)),
        "cam-test-plate": _test_plate(),
        "camshaft-frame": _frame(),
        "camshaft-shaft-gear": gear,
        "camshaft-motor-gear": pinion,
        "camshaft-index-wheel": _index(),
        "camshaft-index-lever": _lever(INDEX),
        "camshaft-setting-disc": _index(setting=True),
    }
    return {stem: grounded(solid) for stem, solid in found.items()}


BOUGHT = [
    (1, Spec("motor", "N20", "Micro metal gearmotor, 1000:1, low power, 6 V", "Pololu", "1596",
             True, price=25)),
    (1, Spec("switch", "SS-01GL2", "Microswitch with a roller lever (or SS-5GL2)", "Omron",
             "SS-01GL2", True, price=3)),
    (1, DECOUPLER),
    (1, stock("Square bar", 4, "Square steel or brass bar, 5 x 5 x 158 mm")),
    (1, stock("Round rod", 1, "Round steel or brass rod, 3 x 146 mm")),
    (1, common.CABLE_TIE),
    *common.fasteners(pieces()),
]  # fmt: skip


def check_grip(report: Report, gear: Manifold) -> None:
    """Only its fit holds the motor's gear on, so the shaft must be larger than the hole."""

    def binds(spare: float) -> bool:
        return bool((gear ^ prism(_motor_shaft(spare), 0, WIDTH)).volume() > 0.01)

    what = "The motor's shaft is larger than its gear's hole by"
    report.add(what, [-common.first(binds, -0.5, 0.5)], "mm", 0.02, 0.15)


def figures() -> Figures:
    report = Report("Camshaft")
    cam_proofs.check_followers(report, {n: cams.cam(n) for n in range(1, CAMS + 1)})
    cam_proofs.check_switch(report, cams.index_wheel())
    cam_proofs.check_levers(report, FOLLOWER, INDEX)
    cam_proofs.check_torque(report, _lever(FOLLOWER).volume())
    check_grip(report, _gears()[1])
    report.collisions(pieces, 23, ROOM, SCREWS, OPENINGS)
    return report.figures()
