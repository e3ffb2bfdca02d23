"""A duel never writes over a file that it reads, whatever that file is called."""

import os
from pathlib import Path

import pytest


@pytest.mark.parametrize("flag", ["--save", "--plot"])
def test_a_second_name_for_a_brains_file_is_refused(noughts, flag):
    source = "def move(board):\n    return [n for n in range(1, 10) if board[n] == '.']\n"
    Path("amy.py").write_text(source, "utf-8")
    os.link("amy.py", "other")  # as Amy.py is, on a disk that ignores case
    errors = noughts(f"duel amy.py menace --games 1 {flag} other", status=2)[1]
    assert "already uses other" in errors
    assert Path("amy.py").read_text("utf-8") == source
