from xml.etree import ElementTree

import pytest
from support import data, queenly

from queenly import Board, TooLarge
from queenly.formats import svg


def drawn(text, name):
    return ElementTree.fromstring(text).findall(f".//*[@class='{name}']")


@pytest.mark.parametrize("case", data("conflicts.json")["boards"])
def test_each_piece_and_conflict_is_drawn_without_a_chess_font(case):
    text = Board(case["n"], pieces=case["pieces"])._repr_svg_()
    pieces = [[int(use.get(axis)) // svg.SQUARE for axis in "yx"] for use in drawn(text, "piece")]
    assert pieces == sorted(case["pieces"])
    lines = [line[0].text for line in drawn(text, "conflict")]
    assert lines == [f"{line} {index}" for line, index in case["conflicts"]]
    assert text.isascii()


def test_rooks_have_their_own_shape_and_rules():
    text = Board(3, pieces=[(0, 0), (1, 1)], blocked=[(2, 0)], piece="rook")._repr_svg_()
    assert svg.SHAPES["rook"] in text
    assert (len(drawn(text, "conflict")), len(drawn(text, "blocked"))) == (0, 1)


def test_the_command_prints_the_same_picture():
    board = Board(4, pieces=enumerate([1, 3, 0, 2]))
    assert queenly("show", "1 3 0 2", "--format", "svg").stdout.strip() == board._repr_svg_()


def test_sizes_from_nothing_to_the_limit():
    assert drawn(Board(0)._repr_svg_(), "piece") == []
    assert len(Board(svg.MAX_SIZE)._repr_svg_()) < 30_000
    large = Board(svg.MAX_SIZE + 1)
    with pytest.raises(TooLarge, match="1,000"):
        svg.draw(large.n, large.pieces, large.blocked, large.piece)
