"""What play mode relies on, for every brain in every game."""

import subprocess
import sys

import pytest

from noughts import brains
from noughts.game import MACHINE, Game, mask_of
from noughts_tools.analysis.rules import rules_of
from noughts_tools.analysis.study import decision

each_brain = pytest.mark.parametrize("name", brains.FIXED)


def cases(studies, name):
    skills = brains.SKILLS if name in brains.SKILLED else ("high",)
    return [study for study in studies.values() if study.brain == name and study.skill in skills]


@each_brain
def test_a_decision_is_one_step_with_free_squares_and_a_short_reason(studies, name):
    think = brains.load(name)
    for study in cases(studies, name):
        for game, _ in study.decisions:
            steps = list(think(game, study.skill))
            (step,) = [step for step in steps if step.squares]
            assert not mask_of(step.squares) & ~game.free
            assert 0 < len(step.text) <= 55
            assert all(s.memory < 512 and s.cams < 4096 and s.relays < 16 for s in steps)
            if game.moves:
                assert 1000 <= sum(step.ms for step in steps) <= 5000


@each_brain
def test_no_move_is_offered_once_the_player_has_ended_the_game(studies, name):
    think = brains.load(name)
    ended = [(g, s.skill) for s in cases(studies, name) for g in s.games if g.turn == MACHINE]
    assert ended
    assert not any(step.squares for game, skill in ended for step in think(game, skill))


@each_brain
def test_only_the_skilled_brains_heed_the_switch(studies, name):
    think = brains.load(name)
    heeded = any(
        decision(think, game, "low").squares != step.squares
        for game, step in studies[name, "high", "player"].decisions
    )
    assert heeded == (name in brains.SKILLED)


@each_brain
def test_the_analysis_knows_every_rule_that_decides(studies, name):
    rules = rules_of(name)
    for study in cases(studies, name):
        assert {step.part for _, step in study.decisions} == {rules.part}
        assert set(study.uses()) <= set(rules.texts)


def test_a_brain_that_offers_no_move_is_caught():
    with pytest.raises(ValueError, match="no move"):
        decision(lambda game, skill: iter(()), Game(MACHINE), "high")


SCRIPT = """
import sys
from noughts import brains
from noughts.game import Game, squares_in

def follow(think, game):
    if game.result:
        return
    squares = squares_in(game.free)
    if game.turn == "machine":
        steps = list(think(game, "high"))
        print(game.moves, [(s.number, s.ms, s.memory, s.relays) for s in steps], steps[-1].text)
        squares = [s.squares for s in steps if s.squares][0]
        if name in brains.LEARNERS:  # it would accept any move, which makes too many games
            squares = squares[-1:]
    for square in squares:
        follow(think, game.play(square))

for name in brains.NAMES:
    for first in ("player", "machine"):
        follow(brains.load(name), Game(first))
    brains.unload(name)
    print("left", [module for module in sys.modules if module.startswith("noughts.brains.")])
"""


@pytest.mark.long
def test_every_step_is_the_same_on_micropython_and_unloading_leaves_nothing(micropython):
    ours = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True).splitlines()
    theirs = micropython("-c", SCRIPT).splitlines()
    assert ours == theirs
    assert ours.count("left []") == len(brains.NAMES)
