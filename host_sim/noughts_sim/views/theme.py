"""Colours, and the stand-ins for a terminal without Unicode. No meaning rests on colour alone."""

from collections import namedtuple

Ink = namedtuple("Ink", ("colour", "ground", "bold", "reverse"))


def _ink(colour: str, bold: bool = False, reverse: bool = False) -> Ink:
    return Ink(colour, "#121212", bold, reverse)


# Every colour is one of xterm's 256, so the manual's picture shows what a terminal does.
TEXT = _ink("#d0d0d0")
STRONG = _ink("#ffffff", bold=True)
QUIET = _ink("#8a8a8a")
FAINT = _ink("#585858")
RED = _ink("#ff5f5f", bold=True)
GREEN = _ink("#5fff5f", bold=True)
AMBER = _ink("#ffd75f", bold=True)
BRASS = _ink("#af875f")
DARK_RED = _ink("#870000")
DARK_GREEN = _ink("#005f00")
MARKED = _ink(AMBER.colour, bold=True, reverse=True)
KEY = _ink("#87d7ff", bold=True)
BAR = "#303030"

GLYPHS = "●·─│┼╭╮╰╯┬┴├┤═╪█■▼↑↗→↘↓↙←↖▁▂▃▄▅▆▇"
ASCII = dict(zip(map(ord, GLYPHS), "*.-|+++++++++=+##v^/>\\v/<\\..::::#"))
