"""The wrap of the ticks, and very long waits."""

import pytest

from machine_kit import drives, machine, play
from noughts.ports import TICKS_MASK
from noughts.settings import merged
from noughts_sim.port import SimPort
from noughts_sim.simulator import Simulator

DAY_MS = 86_400_000


def history(wrap_ms):
    """The exact time of everything in a game, with the ticks wrapping at `wrap_ms`."""

    class Port(SimPort):
        def ticks(self):
            return (self.rig.clock.now // 1000 - wrap_ms) & TICKS_MASK

    changes = {"play": {"pace": "brisk"}, "corner": {"steps_per_turn": 240}}
    sim = Simulator(merged({**drives("ratchet"), **changes}), port=Port)
    events = []
    rig = sim.rig
    parts = {"bell": rig.bell, "matrix": rig.matrix, **rig.drives, **rig.expanders}
    for name, part in parts.items():
        part.watch = lambda *_, name=name: events.append((name, rig.clock.now))
    sim.settle()
    play(sim, 1, 2, 4, "first")
    return events


@pytest.mark.parametrize("part", ["bell", "matrix", "corner", "edge"])
def test_a_wrap_in_mid_pulse_step_or_bounce_changes_nothing(part):
    usual = history(DAY_MS)
    began_ms = next(us for name, us in usual if name == part) // 1000
    for ms in range(0, 24, 2):
        assert history(began_ms + ms) == usual


def peal(sim):
    """When each edge of the bell comes, counted from the first."""
    edges = []
    sim.rig.bell.watch = lambda: edges.append(sim.rig.clock.now // 1000)
    play(sim, "new", 1, 2, 4)
    return [ms - edges[0] for ms in edges]


@pytest.mark.long
def test_after_weeks_of_idleness_it_keeps_the_same_time():
    """4 days is past half a wrap, 7 past a whole one, and 22 past three."""
    sim = machine()
    first = peal(sim)
    for days in (4, 7, 11):
        sim.wait(days * DAY_MS, doze_ms=2900)
        assert peal(sim) == pytest.approx(first, abs=3)
    assert (len(first), sim.restarts, sim.look()["faults"]) == (8, 0, [])
