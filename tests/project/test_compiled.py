"""The compiled copy for long campaigns."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from noughts_sim.campaign import one_machine
from noughts_tools import compiled

PLAY = """
import noughts.chance
from noughts_sim.campaign import one_machine
print(noughts.chance.__file__.endswith(".py"), one_machine(2))
"""


@pytest.mark.long
def test_the_copy_is_compiled_and_plays_the_same_games(tmp_path, monkeypatch):
    if not (shutil.which("cc") and Path(sysconfig.get_path("include"), "Python.h").exists()):
        pytest.skip("needs a C compiler and Python's headers")
    monkeypatch.setenv("MYPYC_OPT_LEVEL", "0")
    compiled.compile_into(tmp_path / "fast", ("noughts/chance.py", "noughts_sim/clock.py"))
    env = os.environ | {"PYTHONPATH": str(tmp_path / "fast")}
    said = subprocess.check_output([sys.executable, "-c", PLAY], env=env, text=True)
    assert said == f"False {one_machine(2)}\n"


def test_every_pattern_names_a_module():
    roots = [Path(sys.modules[name].__path__[0]).parent for name in ("noughts", "noughts_sim")]
    unmatched = [glob for glob in compiled.BUSIEST if not any(any(r.glob(glob)) for r in roots)]
    assert unmatched == []


def test_a_folder_that_exists_is_left_alone(tmp_path, capsys):
    (tmp_path / "mine.txt").write_text("mine")
    assert compiled.main([str(tmp_path)]) == 1
    assert "Name a new folder" in capsys.readouterr().err
    assert os.listdir(tmp_path) == ["mine.txt"]


def test_a_failure_of_the_compiler_is_shown_and_leaves_nothing(tmp_path, monkeypatch, capsys):
    def fail(command, **_):
        raise subprocess.CalledProcessError(1, command, "", "gcc: not found")

    monkeypatch.setattr(subprocess, "run", fail)
    assert compiled.main(["fast"]) == 1
    said = capsys.readouterr().err
    assert "gcc: not found" in said and "needs a C compiler" in said
    assert os.listdir(tmp_path) == []
