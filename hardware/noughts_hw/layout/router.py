"""A two-layer maze router with two track widths. It is run by hand, never by the checks.

Nets may overlap at first. Sharing a cell then grows dearer each round, until none do.
"""

import ctypes
import math
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from noughts_hw.layout.tracks import GRID, NARROW, VIA, WIDE, Node, Pad, Track
from noughts_hw.model import Board
from noughts_hw.shell import ToolError, run

WIDTHS = (NARROW, WIDE)
GAP = 0.26  # the DRC asks for 0.2; the rest covers the diagonals between grid points
EDGE = 1.2
SCREW_HEAD = 3.4  # no track runs under a spacer
ROUNDS = 150
Cells = NDArray[np.intp]


class Router:
    def __init__(self, board: Board, pads: list[Pad], scratch: Path) -> None:
        source = Path(__file__).with_name("maze.cpp")
        run("g++", "-O2", "-shared", "-fPIC", "-o", scratch / "maze.so", source)
        self._search = ctypes.CDLL(str(scratch / "maze.so")).search
        self.board = board
        self.width, self.height = (round(side / GRID) + 1 for side in board.size)
        self.plane = self.width * self.height
        names = sorted({pad.net for pad in pads} - {""})
        self.nets = {name: [pad for pad in pads if pad.net == name] for name in names}
        self.ids = {name: n for n, name in enumerate(names, 1)}
        # For each width: the net that may use a cell (0 for any, -1 for none), and how many
        # nets' tracks are too near it.
        self.owner = {width: self._owners(pads, width / 2 + GAP) for width in WIDTHS}
        self.crowd = {width: np.zeros(2 * self.plane, np.float32) for width in WIDTHS}
        self.via_allowed = self._owners(pads, VIA / 2 + 0.4) == 0
        self.history = np.ones(2 * self.plane, np.float32)
        self.tracks: dict[str, list[Track]] = {name: [] for name in names}
        self.halo: dict[str, dict[float, Cells]] = {name: {} for name in names}

    def _owners(self, pads: list[Pad], reach: float) -> NDArray[np.int32]:
        x, y = np.arange(self.width)[None, :] * GRID, np.arange(self.height)[:, None] * GRID
        owner = np.zeros((self.height, self.width), np.int32)
        for pad in pads:
            left, top, right, bottom = pad.box
            dx, dy = np.abs(x - x.clip(left, right)), np.abs(y - y.clip(top, bottom))
            near, net = dx**2 + dy**2 < reach**2, self.ids.get(pad.net, -1)
            owner[near] = np.where(np.isin(owner[near], (0, net)), net, -1)
        for hx, hy in self.board.holes:
            owner[np.hypot(x - hx, y - hy) < SCREW_HEAD + reach] = -1
        across, down = self.board.size
        owner[np.minimum(np.minimum(x, across - x), np.minimum(y, down - y)) < EDGE + reach] = -1
        return owner.ravel()

    def _cells(self, nodes: list[Node]) -> Cells:
        return np.array([x + y * self.width + z * self.plane for x, y, z in nodes], np.intp)

    def _copper(self, name: str) -> dict[float, Cells]:
        """A net's cells by the width of the copper there. A via is as wide as a wide track."""
        nodes: dict[float, list[Node]] = {width: [] for width in WIDTHS}
        for track in self.tracks[name]:
            nodes[track.width] += track.nodes()
            nodes[VIA] += [n for pair in pairwise(track.corners) if _is_via(*pair) for n in pair]
        return {width: self._cells(nodes[width]) for width in WIDTHS}

    def _halo(self, name: str, width: float) -> Cells:
        """The cells in which another net's track of this width would be too near."""
        parts = []
        for own, cells in self._copper(name).items():
            reach = ((own + width) / 2 + GAP) / GRID
            span = range(-int(reach), int(reach) + 1)
            disc = [x + y * self.width for x in span for y in span if math.hypot(x, y) < reach]
            parts.append((cells[:, None] + disc).ravel())
        return np.unique(np.concatenate(parts))

    def _toll(self, name: str, width: float, price: float) -> NDArray[np.float32]:
        owner = np.tile(self.owner[width], 2)
        toll = self.history * (1 + price * self.crowd[width])
        return np.where((owner == 0) | (owner == self.ids[name]), toll, 0).astype(np.float32)

    def _path(self, tolls: list[NDArray[np.float32]], tree: list[Node], pad: Pad) -> list[Node]:
        sources, path = self._cells(tree).astype(np.int32), np.zeros(self.plane, np.int32)
        toll, via, start, found = (a.ctypes for a in (*tolls, sources, path))
        goal = int(self._cells(pad.nodes)[0])
        length = self._search(self.width, self.height, toll, via, start, len(tree), goal, found)
        if not length:
            raise ToolError(f"No track can reach {pad.ref} pin {pad.number}: move the part.")
        return [
            (cell % self.width, cell % self.plane // self.width, cell // self.plane)
            for cell in path[:length].tolist()
        ]

    def _route(self, name: str, price: float) -> None:
        """Joins the pads that bear load with wide tracks, then the rest with narrow ones."""
        for width, cells in self.halo[name].items():
            self.crowd[width][cells] -= 1
        tolls = {width: self._toll(name, width, price) for width in WIDTHS}
        via = np.maximum(*tolls[VIA].reshape(2, -1)) * self.via_allowed
        waiting = sorted(self.nets[name], key=lambda pad: not pad.bears_load(self.board))
        joined = [waiting.pop(0)]
        tree, self.tracks[name] = joined[0].nodes, []
        while waiting:
            heavy = [pad for pad in waiting if pad.bears_load(self.board)]
            width = WIDE if heavy else NARROW
            pad = min(
                heavy or waiting, key=lambda p: min(math.dist(p.centre, q.centre) for q in joined)
            )
            path = self._path([tolls[width], via], tree, pad)
            if len(path) > 1:
                self.tracks[name].append(Track(name, width, _corners(path)))
            tree += path + pad.nodes
            joined.append(pad)
            waiting.remove(pad)
        self.halo[name] = {width: self._halo(name, width) for width in WIDTHS}
        for width, cells in self.halo[name].items():
            self.crowd[width][cells] += 1

    def _clashes(self, name: str) -> Cells:
        copper = self._copper(name).items()
        return np.concatenate([cells[self.crowd[width][cells] > 1] for width, cells in copper])

    def route(self, report: Callable[[str], None]) -> list[Track]:
        names = sorted(self.nets, key=lambda name: name not in self.board.power)
        troubled = names
        for attempt in range(ROUNDS):
            for name in troubled:
                self._route(name, min(0.5 * 1.35**attempt, 200))
            clashes = {name: self._clashes(name) for name in names}
            troubled = [name for name in names if len(clashes[name])]
            report(f"{self.board.name}: round {attempt + 1}, {len(troubled)} nets overlap")
            if not troubled:
                return self._tidy(names)
            self.history[np.concatenate(list(clashes.values()))] += 0.5
        raise ToolError(f"These nets still overlap, so give them room: {', '.join(troubled)}")

    def _tidy(self, names: list[str]) -> list[Track]:
        """Lays each net again, without the detours that it made while the nets overlapped."""
        self.history[:] = 1
        for name in names * 2:
            tracks, halo = self.tracks[name], self.halo[name]
            self._route(name, 1e4)
            if len(self._clashes(name)):
                for width in WIDTHS:
                    self.crowd[width][self.halo[name][width]] -= 1
                    self.crowd[width][halo[width]] += 1
                self.tracks[name], self.halo[name] = tracks, halo
        return [track for tracks in self.tracks.values() for track in tracks]


def _is_via(a: Node, b: Node) -> bool:
    return a[2] != b[2]


def _corners(path: list[Node]) -> list[Node]:
    steps = [tuple(np.subtract(b, a)) for a, b in pairwise(path)]
    turns = [node for node, (a, b) in zip(path[1:], pairwise(steps), strict=False) if a != b]
    return [path[0], *turns, path[-1]]
