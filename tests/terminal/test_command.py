"""The real command on a pseudo-terminal, read through a terminal emulator."""

import fcntl
import os
import re
import select
import shutil
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte
import pytest

from machine_kit import ROOT
from new_brain import add_example_brain

PLAY = [sys.executable, "-m", "noughts_tools", "play", "--seed", "1", "--pace", "brisk"]
FIRST_RULE = "O 5: function 12: the first-move rule takes the centre"


class Player:
    def __init__(self, command=PLAY, size=(80, 24), **environment):
        self.master, self.slave = os.openpty()
        self.modes = termios.tcgetattr(self.slave)
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(*size)
        inherited = {name: value for name, value in os.environ.items() if "COLOR" not in name}
        self.process = subprocess.Popen(
            command,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=inherited | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def resize(self, width, height):
        self.screen.resize(height, width)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))

    def read(self):
        while select.select([self.master], [], [], 0.02)[0]:
            data = os.read(self.master, 65536)
            self.output += data
            self.stream.feed(data)

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.text
            self.read()

    def see(self, *words):
        self.until(lambda: all(word in self.text for word in words))

    def type(self, keys):
        os.write(self.master, keys.encode())

    def click(self, words, button=0):
        y, row = next((y, row) for y, row in enumerate(self.screen.display) if words in row)
        place = f"\x1b[<{button};{row.index(words) + 1};{y + 1}"
        self.type(f"{place}M{place}m")

    def status(self):
        self.until(lambda: self.process.poll() is not None)
        self.read()
        return self.process.returncode

    def restored(self):
        """The second screen and the mouse are off, the cursor is on, and so is the echo."""
        modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", self.output))
        wanted = dict.fromkeys((b"1049", b"1000", b"1003", b"1006"), b"l") | {b"25": b"h"}
        return wanted.items() <= modes.items() and termios.tcgetattr(self.slave) == self.modes


@pytest.fixture
def start():
    players = []

    def start(*args, **options):
        players.append(Player(*args, **options))
        return players[-1]

    yield start
    for player in players:
        player.process.kill()
        player.process.wait()
        os.close(player.master)
        os.close(player.slave)


def test_the_screen_names_the_settings_file(start):
    shutil.copy(ROOT / "examples/weekend.toml", "noughts.toml")
    start().see("Settings: noughts.toml", "Quit")


def test_a_game_by_keyboard_ends_with_the_bell(start):
    player = start([*PLAY, "--brain", "computox"])
    player.type("1")  # before the first frame
    player.see("O 5: check", "● Player's Turn")
    player.type("2")
    player.see("O 3: check", "● Player's Turn")
    player.type("4")
    player.see("● Machine Wins")
    player.until(lambda: player.output.count(b"\a") == 4)


def test_quick_typing_and_pasting_count_but_function_keys_do_not(start):
    player = start()
    player.see("Q Quit")
    player.type("\x1b[15~\x1b[1;5C\x1b[F\x1b[200~ss\x1b[201~nN1")
    player.see(FIRST_RULE, "S Skill medium")
    assert player.screen.buffer[0][1].data == "●"


@pytest.mark.long
def test_the_mouse_works_squares_switches_and_the_offer(start):
    player = start(size=(120, 40))
    player.see("Q Quit")
    player.click("Skill", button=2)  # the right button does nothing
    player.click("Skill")
    player.see("S Skill low")
    player.click("Skill")
    player.click("·   1   ·")
    player.see(FIRST_RULE, "S Skill medium")
    player.click("Brain")
    player.see("Choose a brain", "5 Perfect")
    player.click("Freeland")
    player.see("Carriage at T I")
    player.click("Quit")
    assert player.status() == 0


@pytest.mark.parametrize(
    ("way_out", "status"),
    [("q", 0), ("\x03", 130), (signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGHUP, 129)],
)
def test_every_way_out_restores_the_terminal(start, way_out, status):
    player = start()
    player.see("Q Quit")
    assert not player.restored()
    if isinstance(way_out, str):
        player.type("5" + way_out * 2)
    else:
        player.process.send_signal(way_out)
    assert player.status() == status
    assert player.restored()
    assert b"Traceback" not in player.output


def test_it_leaves_quietly_when_the_window_is_closed(start):
    player = start()
    player.see("Q Quit")
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), player.master)
    assert player.process.wait(60) == 129


def test_a_bug_is_reported_on_a_restored_terminal(start):
    script = (
        "from noughts_sim.terminal.session import Session; Session.advance = lambda *_: 1 / 0\n"
        "from noughts_tools.cli import main; main(['play'])"
    )
    player = start([sys.executable, "-c", script])
    assert player.status() == 1
    assert player.restored()
    assert b"ZeroDivisionError" in player.output.split(b"\x1b[?1049l")[-1]


@pytest.mark.parametrize(
    ("environment", "coloured"), [({}, True), ({"TERM": "linux"}, True), ({"NO_COLOR": "1"}, False)]
)
@pytest.mark.long
def test_it_is_legible_with_colour_and_without(start, environment, coloured):
    player = start(**environment)
    player.type("1")
    player.see(FIRST_RULE, "● Player's Turn")
    cells = [cell for row in player.screen.buffer.values() for cell in row.values()]
    assert any((cell.fg, cell.bg) != ("default", "default") for cell in cells) == coloured
    assert not any(cell.fg == cell.bg != "default" for cell in cells if cell.data != " ")
    assert sum(row[:47].count("●") for row in player.screen.display) == 25
    if environment.get("TERM") == "linux":  # a nought is still green in sixteen colours
        assert player.screen.buffer[8][23].fg.endswith("green")


@pytest.mark.parametrize("environment", [{"LC_ALL": "C"}, {"PYTHONIOENCODING": "latin-1"}])
def test_a_terminal_without_unicode_gets_ascii(start, environment):
    player = start(**environment)
    player.see("* Player's Turn", "Q Quit")
    assert player.output.isascii()
    assert "?" not in player.text


@pytest.mark.long
def test_menace_is_offered_with_no_settings(start):
    player = start()
    player.type("b")
    player.see("6 MENACE, 1961")
    player.type("6f")
    player.see("box 1: it drew")


@pytest.mark.long
def test_a_new_brain_is_offered_and_plays(start, tmp_path):
    add_example_brain(shutil.copytree(ROOT / "firmware/noughts", tmp_path / "noughts"))
    player = start(PYTHONPATH=str(tmp_path))
    player.type("b")
    player.see("6 Lowest", "7 MENACE", "Press 1 to 7")
    player.type("65")
    player.see("Lowest ──", "Rule 1: it is the lowest free", "O 1: rule 1", "● Player's Turn")


def test_a_small_window_still_plays_and_can_be_enlarged(start):
    player = start(size=(60, 15))
    player.see("Enlarge the window to 80 x 24", "Q Quit")
    player.type("1")
    player.see(" X │ 2 │ 3", " 4 │ O │ 6", FIRST_RULE)
    player.resize(80, 24)
    player.see("Corner Bypass", FIRST_RULE)
    assert "Enlarge" not in player.text


def test_a_dumb_terminal_is_refused(start):
    player = start(TERM="dumb")
    assert player.status() == 2
    assert b"TERM=dumb" in player.output


@pytest.mark.parametrize("redirection", ["</dev/null", ">/dev/null", "<&-"])
def test_with_no_terminal_it_says_what_to_use(start, redirection):
    player = start(["sh", "-c", f'exec "$@" {redirection}', "sh", *PLAY])
    assert player.status() == 2
    assert b"noughts web" in player.output and b"noughts sim" in player.output
    assert b"\x1b" not in player.output
