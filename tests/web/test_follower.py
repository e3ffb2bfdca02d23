"""The mirror's follower, fed from the simulator's console and compared with its observer."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from machine_kit import drives
from noughts.brains import NAMES
from noughts.game import squares_in
from noughts.settings import merged, reference
from noughts_sim.practice import practise
from noughts_sim.simulator import Simulator
from noughts_sim.views.observer import Observer
from noughts_sim.web.follower import Follower
from noughts_sim.web.mirror import Mirror
from noughts_sim.web.story import Story
from noughts_tools.brainfile import load_file


class Gallery:
    """A machine and a screen beside it. `loses(event)` says which lines never arrive."""

    def __init__(self, brain="schultz", seed=0, loses=lambda event: False, drive="none", **play):
        settings = merged({"play": {"pace": "brisk", **play}, **drives(drive)})
        settings["play"]["brain"] = brain
        self.sim = Simulator(settings, seed)
        self.truth = Observer(settings)
        self.sim.rig.listeners.append(self.truth)
        self.sim.rig.serial.watch = self._printed
        self.loses = loses
        self.asks = 0
        self.sim.settle()
        self.plug_in()

    def plug_in(self):
        self.follower = Follower(reference())
        self.mirror = Mirror(self.follower)
        self.state, self.steps, self.said = {}, [], []
        self.run(100)

    def _printed(self, line):
        if hasattr(self, "follower") and not (line[:1] == "{" and self.loses(json.loads(line))):
            self.follower.hear(line)

    def run(self, ms):
        if self.follower.wants_snapshot:
            self.asks += 1
            self.sim.rig.serial.type("events on\r")
        self.sim.wait(ms)
        news = json.loads(json.dumps(self.mirror.news()))
        self.said += [words for _, words in news.pop("events", [])]
        if steps := news.pop("steps", None):
            self.steps[steps["keep"] :] = steps["add"]
        self.state |= news

    def play(self, *keys):
        for key in keys:
            self.sim.press(str(key))
            self.sim.settle()
            self.run(100)
            self.run(100)

    def check(self):
        """The screen shows what the simulator's own page would."""
        story = Story(self.truth)
        wanted = json.loads(json.dumps(story.state() | story.new_steps()))
        steps = wanted.pop("steps")["add"]
        for state in (wanted, self.state):
            state["scene"] = state["scene"] | {"curve": None, "progress": None}
        assert {key: self.state[key] for key in wanted} == wanted
        assert _drawn(self.steps) == _drawn(steps)

    def games(self, count, each):
        chance = random.Random(count)
        for n in range(count):
            self.sim.rig.set_skill(chance.choice(["low", "medium", "high"]))
            self.play("new", *["first"] * (n % 2))
            while not self.truth.game.result:
                self.play(chance.choice(squares_in(self.truth.game.free)))
                each()


def _drawn(steps):
    """MENACE rewords its last step once the bead is drawn, and the page shows neither text."""
    return [step | dict.fromkeys(("text", "caption", "drawn")) if "weights" in step else step
            for step in steps]  # fmt: skip


@pytest.mark.parametrize("brain", NAMES)
@pytest.mark.parametrize("busy", [False, True])
def test_it_shows_what_the_simulators_page_would(brain, busy):
    gallery = Gallery(brain, loses=lambda e: busy and e.get("kind") not in (None, "decide"))
    if brain == "menace":
        for first in ("machine", "player"):
            practise(gallery.sim, 200, first, 1)
    gallery.games(6, gallery.check)
    assert gallery.asks == 1
    assert any(words.startswith("The machine takes") for words in gallery.said)


@pytest.mark.parametrize("brain", NAMES[:5])
def test_it_catches_up_at_any_moment_of_a_turn(brain):
    for ms in range(0, 2000, 130):
        gallery = Gallery(brain, drive="motor" if ms % 260 else "none")
        gallery.play(1)
        gallery.sim.press(str(squares_in(gallery.truth.game.free)[-1]))
        gallery.sim.wait(ms)
        gallery.plug_in()
        assert gallery.state["board"].count("X") == 2
        assert not any("You take" in words for words in gallery.said)
        gallery.sim.settle()
        gallery.run(100)
        gallery.check()


def test_it_makes_up_no_beads_for_a_move_that_it_missed():
    gallery = Gallery("menace")
    gallery.play(5)
    gallery.plug_in()
    assert gallery.state["why"] == f"The machine takes square {gallery.truth.game.moves[1]}."
    assert gallery.state["scene"]["beads"] == gallery.steps == []
    gallery.play(squares_in(gallery.truth.game.free)[0])
    gallery.check()


@pytest.mark.parametrize("seed", range(6))
def test_it_recovers_from_lost_lines(seed):
    chance = random.Random(seed)
    gallery = Gallery(NAMES[seed], loses=lambda event: chance.random() < 0.15)
    gallery.games(4, lambda: None)
    assert gallery.asks > 1
    gallery.loses = lambda event: False
    gallery.play(1, "new", 5)
    gallery.games(1, gallery.check)


@pytest.mark.parametrize("how", ["power_cycle", "crash", "events off"])
def test_it_asks_again_when_the_events_stop(how):
    gallery = Gallery()
    gallery.play(1)
    if how == "events off":
        gallery.sim.rig.serial.type("events off\r")
    else:
        getattr(gallery.sim, how)()
    gallery.sim.wait(3000)
    gallery.play("new", 5)
    gallery.check()


def test_a_machine_out_of_reach_leaves_no_game_on_show():
    gallery = Gallery()
    gallery.play(1)
    gallery.follower.lose()
    news = gallery.mirror.news()
    assert (news["board"], news["prompt"]) == (".........", "Waiting for the machine.")


def test_another_rack_is_shown_in_the_machines_own_words():
    gallery = Gallery("tinkertoy", rack=[f"{'-' * n}.{'-' * (8 - n)} {n + 1}" for n in range(9)])
    gallery.play(1)
    assert gallery.state["brain"] == "other"
    assert "no drawing that fits" in gallery.state["note"]
    assert gallery.state["board"] == gallery.truth.game.board()
    assert [step["text"] for step in gallery.steps] == [s.text for s in gallery.truth.steps]


def test_a_users_brain_is_shown_in_its_own_words(tmp_path):
    (tmp_path / "amy.py").write_text("def move(board):\n    return board.index('.'), 'it is low'\n")
    gallery = Gallery(load_file("amy.py"))
    gallery.play(1)
    assert (gallery.state["brain"], gallery.state["note"]) == ("other", "")
    assert gallery.state["why"] == "The machine takes square 2, because it is low."
    assert gallery.steps[-1]["squares"] == [2]


def test_it_follows_the_panels_modes_and_faults():
    gallery = Gallery()
    gallery.sim.down("new")
    gallery.run(3500)
    gallery.sim.up("new")
    assert "choose an opponent" in gallery.state["prompt"]
    gallery.play(4, 5)
    assert gallery.state["brain"] == "freeland"
    gallery.check()
    gallery.sim.down("9")
    gallery.run(12_000)
    assert "a button is stuck" in gallery.state["note"]
    gallery.sim.up("9")
    gallery.sim.rig.serial.type("bus\r")
    gallery.run(3000)
    assert gallery.state["prompt"] == "The machine is in bench mode."
    assert not gallery.follower.wants_snapshot  # or it would interrupt each question


_VALUES = st.sampled_from(
    [None, True, -1, 0, 1, 5, 1.0, 1e999, "", "play", "menace", "machine", "player", "high",
     "decide", "box", "Shake it", [], [1, 1], [5, 1], [[0, 0]], [[99, 1]], {}]
)  # fmt: skip
_KINDS = "snapshot mode brain fault mended begun step move learnt result waiting cleared new"
_FIELDS = "mode brain fault first skill side square games outcome text result moves beads number"


@pytest.fixture(scope="module")
def recorded():
    gallery = Gallery("menace")
    gallery.games(1, lambda: None)
    return [json.loads(line) for line in gallery.sim.rig.serial.lines if line[:1] == "{"]


@given(data=st.data())
def test_no_line_can_break_it(recorded, data):
    follower = Follower(reference())
    mirror = Mirror(follower)
    spoilt = data.draw(st.sets(st.integers(0, len(recorded) - 1), max_size=3))
    for at, event in enumerate(recorded):
        if at in spoilt:
            field = data.draw(st.sampled_from([*event, *_FIELDS.split()]))
            value = data.draw(st.sampled_from(_KINDS.split()) if field == "event" else _VALUES)
            event = event | {field: value}
        follower.hear(json.dumps(event))
        json.dumps(mirror.news(), allow_nan=False)
    for line in ("{", "{}", '{"event": ' + "[" * 5000):
        follower.hear(line)
        assert follower.wants_snapshot
    follower.hear(json.dumps(recorded[0]))
    assert follower.joined
