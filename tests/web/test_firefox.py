"""One game in Firefox."""

import shutil

import pytest

from firefox import eventually, firefox
from page_kit import BOARD, EMPTY


@pytest.mark.long
def test_a_game_and_then_back_from_another_page(serve, tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("needs `firefox-esr` or `firefox` on PATH")
    address = serve()
    with firefox(program, tmp_path) as fox:

        def play(square, board):
            eventually(lambda: fox.text("#prompt").startswith("Your turn"))
            fox.click(f"#keys [data-key='{square}']")
            eventually(lambda: fox.evaluate(f"({BOARD})()") == board)

        fox.do("SetWindowRect", width=1400, height=1000)
        fox.do("Navigate", url=address)
        for square, board in ((1, "X...O...."), (2, "XXO.O...."), (4, "XXOXO.O..")):
            play(square, board)
        eventually(lambda: fox.text("#prompt").startswith("The machine wins."))
        fox.do("Navigate", url=address + "icon.svg")
        fox.do("Back")
        eventually(lambda: fox.evaluate(f"({BOARD})()") == EMPTY)
        play(9, "....O...X")
        assert fox.evaluate("document.getElementById('notice').hidden")
