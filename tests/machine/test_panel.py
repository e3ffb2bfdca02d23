import sys

import pytest

from machine_kit import machine, play, until, up_to_a_win
from noughts.brains import NAMES
from noughts.settings import merged
from noughts_sim.referee import EMPTY
from noughts_sim.simulator import Simulator


def hold(sim, key, ms):
    sim.down(key)
    sim.wait(ms)
    sim.up(key)
    sim.wait(50)


def test_players_turn_lights_while_the_dials_are_still_homing():
    sim = Simulator()
    assert until(sim, lambda: sim.rig.status() == ["turn"]) < 3000
    sim.wait(10)
    assert sim.rig.coils() == ["corner", "edge"]


def test_a_scan_waits_for_homing():
    sim = Simulator()
    sim.wait(200)
    sim.press("first")
    until(sim, lambda: "O" in sim.rig.board())
    assert sim.rig.board().index("O") + 1 == sim.rig.dials["corner"].square
    assert "corner" not in sim.rig.coils()


def test_a_press_lights_its_cross_at_once_and_starts_the_cam():
    sim = machine()
    sim.down("7")
    assert until(sim, lambda: sim.rig.board() == "......X..") <= 25
    sim.wait(5)
    assert sim.rig.status() == []
    assert sim.rig.lit("cams") == [cam == 2 for cam in range(1, 13)]


@pytest.mark.parametrize(("pace", "ms"), [("authentic", 4000), ("brisk", 1000)])
def test_the_cam_cycle_takes_its_time(pace, ms):
    sim = machine(play={"pace": pace})
    sim.down("1")
    until(sim, lambda: not sim.rig.status())
    assert until(sim, sim.rig.status) == pytest.approx(ms, abs=30)


def test_the_thinking_lamps_follow_the_relays():
    sim = machine()
    play(sim, 1)
    sim.press("2")
    until(sim, lambda: "O" in sim.rig.board()[2])
    sim.wait(5)
    assert sim.rig.lit("memory") == [square == 3 for square in range(1, 10)]
    assert sim.rig.lit("cams") == [cam in (3, 6) for cam in range(1, 13)]
    assert sim.rig.lit("relays") == [True, True, False, True]


def test_presses_that_do_not_count():
    sim = machine()
    sim.press("1")
    sim.press("9")  # the machine's turn
    sim.press("first")
    sim.settle()
    play(sim, 1, 5, "first")  # taken squares, and Machine First in mid-game
    assert (sim.rig.board(), sim.rig.status()) == ("X...O....", ["turn"])
    play(sim, 2, 4, 9)  # the game is over before 9
    assert (sim.rig.board(), sim.rig.status()) == ("XXOXO.O..", ["machine"])


@pytest.mark.parametrize("bouncing", [False, True])
@pytest.mark.parametrize("other", "249")
def test_two_squares_together_play_one_move_and_never_light_two_crosses(other, bouncing):
    sim = machine()
    if not bouncing:
        sim.rig.matrix.bounce_ms = 0
    sim.down("1")
    sim.down(other)
    for _ in range(50):
        sim.wait(1)
        assert sim.rig.board().count("X") <= 1
    sim.settle()
    sim.wait(5000)
    assert sim.rig.board().count("X") == 1


@pytest.mark.parametrize(("ms", "counts"), [(1, False), (9, False), (15, True)])
def test_a_press_needs_ten_steady_milliseconds(ms, counts):
    for phase in range(4):
        sim = machine()
        sim.rig.matrix.bounce_ms = 0
        sim.wait(phase)
        hold(sim, "5", ms)
        assert ("X" in sim.rig.board()) == counts


@pytest.mark.parametrize(("ms", "counts"), [(24, False), (30, True)])
def test_a_release_needs_twenty_five(ms, counts):
    sim = machine()
    sim.rig.matrix.bounce_ms = 0
    sim.press("1")
    sim.down("9")  # too early to count, so only a fresh press can play it
    sim.settle()
    sim.up("9")
    sim.wait(ms)
    hold(sim, "9", 80)
    assert (sim.rig.board()[8] == "X") == counts


def test_a_key_held_at_power_up_is_not_a_press():
    sim = Simulator()
    sim.down("5")
    sim.settle()
    assert (sim.rig.board(), sim.rig.status()) == (EMPTY, ["turn"])


@pytest.mark.parametrize("ms", range(0, 5200, 400))
def test_new_game_works_at_any_time(ms):
    sim = machine()
    play(sim, 1, 2)
    sim.press("4")
    sim.wait(ms)
    sim.press("new")
    strikes = sim.rig.bell.pulses
    assert (sim.rig.board(), sim.rig.status()) == (EMPTY, ["turn"])
    sim.wait(6000)
    assert (sim.rig.board(), sim.rig.bell.pulses) == (EMPTY, strikes)
    assert not any(sim.rig.lit("memory") + sim.rig.lit("cams") + sim.rig.lit("relays"))


def test_new_game_outranks_machine_first():
    sim = machine()
    sim.rig.matrix.bounce_ms = 0
    sim.down("first")
    play(sim, "new")
    assert sim.rig.board() == EMPTY


def test_garbage_is_collected_at_each_turn_but_never_while_a_dial_turns():
    sim = Simulator()
    turning = []
    sim.port.collect = lambda: turning.append(sim.app.cabinet.turning())
    sim.settle()
    play(sim, 1, 2)
    assert turning == [False, False]


def test_machine_first_works_as_soon_as_the_result_is_shown():
    sim = machine()
    sim.press(up_to_a_win(sim))
    until(sim, sim.rig.status)
    play(sim, "first")
    assert sim.rig.board().replace(".", "") == "O"


@pytest.mark.parametrize(
    ("before", "after", "centre"), [("low", "high", "."), ("high", "low", "O")]
)
def test_the_skill_switch_is_read_at_the_first_move(before, after, centre):
    sim = machine()
    sim.rig.set_skill(before)
    sim.press("1")
    sim.rig.set_skill(after)
    sim.settle()
    assert sim.rig.board()[4] == centre


def test_with_no_skill_switch_the_settings_decide():
    sim = machine(switches={"skill_low": None, "skill_high": None}, play={"skill": "low"})
    play(sim, 1)
    assert sim.rig.board()[4] == "."


def test_a_win_flashes_its_line_and_then_goes_steady():
    sim = machine()
    play(sim, 1, 2)
    sim.press("4")
    until(sim, sim.rig.status)
    shown = []
    sim.rig.expanders["u1"].watch = lambda: shown.append(sim.rig.board())
    sim.settle()
    sim.wait(3000)
    assert [board for board in shown if board in ("XX.X.....", "XXOXO.O..")] == 4 * [
        "XX.X.....",
        "XXOXO.O..",
    ]
    assert (sim.rig.board(), sim.rig.bell.pulses) == ("XXOXO.O..", 4)


def test_the_mute_switch_and_the_setting_both_silence_the_bell():
    by_switch, by_setting = machine(), machine(bell={"muted": True})
    by_switch.rig.set_mute(True)
    for sim in (by_switch, by_setting):
        play(sim, 1, 2, 4)
        assert (sim.rig.status(), sim.rig.bell.pulses) == (["machine"], 0)


class TestChoosingABrain:
    OFFER = "XOOOO...."

    @pytest.mark.parametrize("square", range(1, 6))
    def test_the_choice_is_shown_and_lasts_until_a_restart(self, square):
        sim = machine()
        hold(sim, "new", 3100)
        assert (sim.rig.board(), sim.rig.status()) == (self.OFFER, [])
        sim.press(str(square))
        assert sim.rig.board().replace(".", "") == sim.rig.board()[square - 1] == "X"
        sim.settle()
        assert (sim.rig.board(), sim.app.play.brain) == (EMPTY, NAMES[square - 1])
        hold(sim, "new", 3100)
        assert sim.rig.board().index("X") == square - 1
        sim.power_cycle()
        assert sim.app.play.brain == "schultz"

    def test_the_old_brain_leaves_memory(self):
        sim = machine()
        hold(sim, "new", 3100)
        play(sim, 3)
        assert "noughts.brains.schultz" not in sys.modules

    def test_the_offer_lapses_and_ignores_other_squares(self):
        sim = machine()
        hold(sim, "new", 3100)
        sim.press("9")
        sim.wait(9500)
        assert sim.rig.board() == self.OFFER
        sim.wait(500)
        assert (sim.rig.board(), sim.rig.status()) == (EMPTY, ["turn"])

    @pytest.mark.parametrize(("key", "noughts"), [("new", 0), ("first", 1)])
    def test_either_control_leaves_the_offer(self, key, noughts):
        sim = machine()
        hold(sim, "new", 3100)
        play(sim, key)
        assert (sim.rig.board().count("O"), sim.rig.status()) == (noughts, ["turn"])

    def test_new_game_cuts_the_showing_of_the_choice_short(self):
        sim = machine()
        hold(sim, "new", 3100)
        sim.press("2")
        sim.press("new")
        assert (sim.rig.status(), sim.app.play.brain) == (["turn"], NAMES[1])

    def test_a_stuck_square_does_not_prevent_the_offer(self):
        sim = Simulator()
        sim.down("9")
        sim.wait(11_000)
        hold(sim, "new", 3100)
        assert sim.rig.board() == self.OFFER

    def test_a_short_hold_a_second_key_or_the_lock_brings_no_offer(self):
        short, crowded, locked = machine(), machine(), machine(exhibit={"lock_brain": True})
        hold(short, "new", 2900)
        crowded.down("9")
        crowded.wait(100)
        hold(crowded, "new", 4000)
        hold(locked, "new", 4000)
        for sim in (short, crowded, locked):
            sim.wait(500)
            assert (sim.rig.board(), sim.rig.status()) == (EMPTY, ["turn"])


class TestExhibit:
    def test_an_abandoned_game_clears_after_ten_minutes(self):
        sim = machine()
        play(sim, 1)
        sim.idle(598_000)
        assert sim.rig.board() == "X...O...."
        sim.idle(4000)
        sim.settle()
        assert (sim.rig.board(), sim.rig.status()) == (EMPTY, ["turn"])

    def test_any_press_shows_that_a_game_is_not_abandoned(self):
        sim = machine(exhibit={"abandon_s": 10})
        play(sim, 1)
        for _ in range(3):
            sim.wait(8000)
            sim.press("1")
        assert sim.rig.board() == "X...O...."

    def test_zero_means_never_and_there_is_no_attract_display_by_default(self):
        kept, empty = machine(exhibit={"abandon_s": 0}), machine()
        play(kept, 1)
        for sim, board in ((kept, "X...O...."), (empty, EMPTY)):
            sim.idle(3_600_000)
            assert (sim.rig.board(), sim.rig.status()) == (board, ["turn"])

    def test_the_attract_display_is_silent_and_any_press_ends_it(self):
        sim = machine(exhibit={"attract_s": 30})
        steps = [drive.steps for drive in sim.rig.drives.values()]
        sim.wait(30_000)
        boards = set()
        for _ in range(60):
            sim.wait(1000)
            boards.add(sim.rig.board())
            assert sim.rig.status() == []
        assert len(boards) > 20
        assert [drive.steps for drive in sim.rig.drives.values()] == steps
        assert sim.rig.bell.pulses == 0
        play(sim, 5)
        assert (sim.rig.board(), sim.rig.status()) == (EMPTY, ["turn"])


def test_a_console_that_nobody_reads_neither_stalls_play_nor_fills_memory():
    sim = Simulator(merged({"play": {"pace": "brisk"}}))
    sim.rig.serial.listening = False
    sim.settle()
    for _ in range(15):
        play(sim, "new", 1, 2, 4)
    assert sim.rig.status() == ["machine"]
    sim.rig.serial.listening = True
    sim.wait(500)
    assert sim.rig.serial.lines[-1] == "The machine wins."
    assert len(sim.rig.serial.lines) < 60


@pytest.mark.parametrize(
    ("brain", "board", "last"), [("freeland", "OX.......", 2), ("schultz", "OOX......", 3)]
)
def test_the_settings_choose_the_offer_and_the_first_brain_is_always_on_it(brain, board, last):
    sim = machine(play={"brain": brain, "offer": ["perfect", "freeland"]})
    for square, chosen in ((1, "perfect"), (last, brain)):
        sim.down("new")
        sim.wait(3100)
        sim.up("new")
        assert sim.rig.board() == board or square == last
        play(sim, last + 1, square)
        assert sim.app.play.brain == chosen
