"""What could wear out or burn: the coils, their resistors and the fuses."""

from collections.abc import Iterator

from noughts_hw.checks import Figure, peak
from noughts_hw.checks.graph import Graph
from noughts_hw.checks.lamps import RAIL
from noughts_hw.machine import SUPPLY

ROOM = 40  # degrees C inside the case
HOTTEST = 105  # the poorest class of enamel
KELVIN_PER_WATT = 30  # assumed: the solenoid's maker gives none
LEAD_OHMS = 0.2  # assumed: the adapter, its lead, the jack, the switch, F1 and D7
AGEING = 22  # per cent of its melting integral, which Littelfuse allows 100,000 times


def coils(graph: Graph) -> Iterator[Figure]:
    """No load, switched in any way, can draw more than V * V / 4R through a resistor R."""
    degrees, shares, worst = [], [], []
    for coil in graph.board.of("coil"):
        for (charger,) in graph.paths("+24V", coil.nets["1"], 1):
            ohms, load = charger.spec.least_ohms, coil.spec.least_ohms
            degrees.append(ROOM + KELVIN_PER_WATT * RAIL[1] ** 2 / (4 * ohms))
            shares.append(100 * (RAIL[1] / (ohms + load)) ** 2 * ohms / charger.spec.watts)
            worst.append(100 * RAIL[1] ** 2 / ohms / charger.spec.watts)
    yield peak("A coil, in any use or with its MOSFET shorted", max(degrees), "°C", HOTTEST)
    yield peak(
        "Heat in its resistor with the MOSFET shorted, against its rating", max(shares), "%", 60
    )
    yield peak(
        "Heat in its resistor with the store shorted, against its rating", max(worst), "%", 100
    )


def fuses(graph: Graph) -> Iterator[Figure]:
    """Switching on is the only pulse over a fuse's rating, as it fills the capacitors."""
    board = graph.board

    def farads(net: str) -> float:
        found = (part.spec for part, _ in board.on(net, "electrolytic"))
        return sum(spec.farads * (1 + spec.tolerance) for spec in found)

    for ref, nets in (("F1", ("+24V", "+24V_CONVERTER")), ("F4", ("+24V_CONVERTER",))):
        fuse, behind = board.parts[ref].spec, sum(map(farads, nets))
        # F4's surge is worst when the rail rises soonest, so the rail's own capacitor is then
        # taken at 80 % of its value in place of 120 %.
        rail = farads("+24V") * (1 if "+24V" in nets else 2 / 3)
        seconds = LEAD_OHMS * rail + fuse.ohms * behind
        share = 100 * (SUPPLY[1] * behind) ** 2 / (2 * seconds) / fuse.melts
        yield peak(f"{ref} at switch-on, against its melting integral", share, "%", AGEING)
