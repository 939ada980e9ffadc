"""Figures for print. tests/latex_reports.py writes TikZ for a real TeX to compile."""

import math
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import oracle
import prover
from prover.output.pictures import tikz
from prover.output.pictures.drawing import Label, Shape
from prover.output.pictures.grid import Grid
from prover.output.pictures.layout import drawing_of
from prover.output.pictures.style import COLOURED

SVG = "{http://www.w3.org/2000/svg}"


def saved(picture, path, **options):
    picture.save(path, **options)
    return path.read_bytes()


def words(picture):
    return [text.text for text in ElementTree.fromstring(picture._repr_svg_()).iter(f"{SVG}text")]


def on_cells(picture, kind):
    """Each item of the drawing, with the cells at whose centres it stands."""
    grid = Grid(picture._scene)

    def cells(item):
        return {cell for cell in grid.cells() if any(math.dist(grid.centre(cell), place) < 5 for place in item.places)}

    return [(item, cells(item)) for item in drawing_of(picture._scene, picture._style).items if isinstance(item, kind)]


def test_the_users_pieces_stand_on_a_checkerboard_with_their_attacks():
    picture = prover.show("{a1, c2}", board="5x4", piece="N")
    filled = {item.fill: cells for item, cells in on_cells(picture, Shape) if item.fill and cells}
    assert filled[COLOURED.dark] == {(x, y) for x in range(5) for y in range(4) if (x + y) % 2 == 0}
    assert filled[0, 0, 0] == {(0, 0), (2, 1)}
    attacked = [y for x in filled[0, 0, 0] for y, moves in oracle.distances("N", (5, 4), x).items() if moves == 1]
    numbers = {cell: int(label.words) for label, cells in on_cells(picture, Label) for cell in cells}
    assert numbers == {cell: attacked.count(cell) for cell in set(attacked) - filled[0, 0, 0]}


def test_each_kind_of_piece_has_its_glyph():
    def glyph(piece):
        return prover.show("{a1}", board="3x3", piece=piece, numbers=False)._repr_svg_()

    assert len({glyph(piece) for piece in ("K", "Q", "R", "B", "N", "P", "camel")}) == 7
    assert glyph("queen") == glyph("Q~") and glyph("camel") == glyph("zebra")


def test_a_set_is_on_the_board_that_it_was_taken_from():
    assert "wrapped" in prover.show("{x in torus(4, 2) : x[1] = x[2]}").text()
    assert prover.show("C(3, 2) minus {b2}").text().count("●") == 8
    assert prover.show("C(3, 2)").text().count(" . ") >= 6
    assert "goes on" in prover.show("{(-1, 0), (1, 1)}").text()
    own = prover.show("let W = torus(4, 2); let Y = K | N; let A = {a1}; A", board="W", piece="Y", mark="A union {b2}")
    assert own._scene.marks == {"pieces": [(0, 0)], "marked": [(0, 0), (1, 1)]}


def test_a_title_is_set_or_left_out(tmp_path):
    assert "d_3^2(K) = 2" in words(prover.show("d_3^2(K)"))
    picture = prover.show("d_3^2(K)", title="<b>\x00 \\input{x} & é")
    assert "<b> \\input{x} & é" in words(picture) and picture.text().startswith("<b>")
    assert not re.search(rb"\\input\{|[^\\]&|[\x80-\xff]", saved(picture, tmp_path / "a.tex"))
    assert not re.search(rb"input|d_3", saved(picture, tmp_path / "a.svg", title=""))


def test_the_legend_the_numbers_and_the_labels():
    plain = {"title": "", "legend": False, "numbers": False}
    assert sorted(words(prover.show("d_2^2(K)", **plain))) == ["0", "0", "1", "1"]
    assert sorted(words(prover.show("d_2^2(K)", algebraic=True, **plain))) == ["1", "2", "a", "b"]


@pytest.mark.parametrize(
    "subject", ["e_3^2(N; 0,0)", "independent(Q, C(3,2), {a1})", "distance(K, 3, (0,0,0), (2,2,1))"]
)
def test_grey_has_no_colour(subject, tmp_path):
    picture = prover.show(subject, mark="diag(1, 3)" if "(0,0,0)" in subject else "b2")
    for grey in (False, True):
        inks = re.findall(rb'"#(..)(..)(..)"', saved(picture, tmp_path / "a.svg", grey=grey))
        assert all(len(set(ink)) == 1 for ink in inks) == grey
        assert (b"{HTML}" not in saved(picture, tmp_path / "a.tex", grey=grey)) == grey


def test_a_pdf_is_repeatable_and_has_no_type_3_font(tmp_path):
    picture = prover.show("legal(K, 2, [a1, b2])")
    first = saved(picture, tmp_path / "a.pdf")
    assert first.startswith(b"%PDF") and first == saved(picture, tmp_path / "b.pdf")
    assert b"/FontFile2" in first and b"/Type3" not in first


def test_tikz_that_tex_could_not_hold_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(tikz, "MAX_SEGMENTS", 100)
    with pytest.raises(prover.BadInput, match=r"\.pdf"):
        prover.show("d_4^2(K)").save(tmp_path / "a.tex")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("subject", "options", "cause"),
    [
        ("{a1, h8}", {"board": "4x4"}, r"\(7,7\) is not on the board"),
        ("{(0, 0, 0)}", {"piece": "queen"}, "several readings"),
        ("{a1}", {"piece": "unicorn"}, "unicorn"),
        ("d_3^2(K)", {"piece": "Q"}, "only for a set"),
        ("d_3^2(K)", {"mark": "{h8}"}, "not in the picture"),
        ("d_3^2(K)", {"mark": "3"}, "set of cells"),
        ("d_27^2(K)", {"algebraic": True}, "a to z"),
    ],
)
def test_bad_options(subject, options, cause, tmp_path):
    with pytest.raises(prover.BadInput, match=cause):
        prover.show(subject, **options).save(tmp_path / "a.svg")


def test_the_command_draws_what_python_does(tmp_path):
    flags = "--board 4x4 --piece camel --mark b3 --no-title --grey --shaded --no-numbers --no-legend --algebraic"
    subprocess.run(
        [sys.executable, "-m", "prover", "show", "{a1}", "-o", tmp_path / "a.tex", *flags.split()], check=True
    )
    picture = prover.show("{a1}", board="4x4", piece="camel", mark="b3", title="")
    style = {"grey": True, "checkerboard": False, "numbers": False, "legend": False, "algebraic": True}
    assert (tmp_path / "a.tex").read_bytes() == saved(picture, tmp_path / "b.tex", **style)
