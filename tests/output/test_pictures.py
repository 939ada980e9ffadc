import re
from xml.etree import ElementTree

import pytest

import oracle
import prover


def numbers(picture, side):
    """The rows of the grids, from the top, without the axis labels."""
    rows = [re.findall(r"[\d∞.●]+|p\d", line) for line in picture.text(400).splitlines()[1:] if re.match(r"\d ", line)]
    return [[entry for at, entry in enumerate(row) if at % (side + 1)] for row in rows]


def test_a_distance_map_in_slices():
    board, found = (3, 3, 3, 3), oracle.distances("N", (3, 3, 3, 3), (0, 1, 0, 0))
    expected = [
        [str(found[x, y, z, w]).replace("inf", "∞") for z in range(3) for x in range(3)]
        for w in range(board[3])
        for y in (2, 1, 0)
    ]
    assert numbers(prover.show("e_3^4(N; 0,1,0,0)"), 3) == expected


@pytest.mark.parametrize(
    ("expression", "measure"), [("r_4^3(R)", oracle.eccentricity), ("max_power(R, 4, 3)", oracle.power)]
)
def test_a_map_over_all_cells(expression, measure):
    expected = [[str(measure("R", (4, 4, 4), (x, y, z))) for z in range(4) for x in range(4)] for y in (3, 2, 1, 0)]
    assert numbers(prover.show(expression), 4) == expected


def test_a_tour_and_a_placement():
    assert sorted(int(n) for row in numbers(prover.show("closed_tour(N, 6, 2)"), 6) for n in row) == list(range(36))
    assert prover.show("domination(Q, 5, 2)").text().count("[●]") == 3


def test_a_path_on_a_huge_board_is_a_table_of_moves():
    lines = prover.show("distance(R~, 1000, (0,0,0,0), (5,0,0,999))").text().splitlines()
    assert [line.split() for line in lines[-2:]] == [["1", "x1+5", "(5,0,0,0)"], ["2", "x4+999", "(5,0,0,999)"]]


def test_a_certificates_counterexample(tmp_path):
    prover.check("d_n^3(Q) = 2 for n in 2..5", certificate=tmp_path / "no.zip")
    picture = prover.show(tmp_path / "no.zip")
    assert picture.text().startswith("REFUTED at n = 2")
    assert numbers(picture, 2) == [["1"] * 4] * 2


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        ("S_1(N; 4,3; 1,0,0) = {(1,0,0), (2,0,0)}", "extra on the right side"),
        ("legal(N, 4, [(0,0,0), (1,0,2), (1,1,1)])", "no move"),
        ("intercepts(K, 8, f4, b3)", "pawn's way"),
        ("catches(8, a2, b2, pawn)", "p5"),
        ("closed_tour(N, 5, 2)", "too many parts"),
        ("metric(P | N, 4, 2)", "symmetry fails"),
        ("components(B~, 3x5)", "component"),
        ("orbits(R, 3, 3)", "orbit"),
        ("d_5^1(K)", "eccentricity"),
        ("e_100^2(N; 0,0)", "too large for a grid"),
        ("distance(K, 10^18, (0,0), (10^17, 5))", "times"),
    ],
)
def test_each_kind_of_picture_in_each_form(subject, words, tmp_path):
    picture = prover.show(subject)
    assert words in picture.text()
    assert "\x1b" not in picture.text()
    for name, start in (("picture.PNG", b"\x89PNG"), ("picture.svg", b"<svg"), ("picture.tex", b"% A figure")):
        picture.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)


def test_svg_is_well_formed_and_repeatable():
    picture = prover.show("e_3^2(K; 0,0)")
    assert ElementTree.fromstring(picture._repr_svg_()).tag.endswith("svg")
    assert picture._repr_svg_() == picture._repr_svg_()


@pytest.mark.parametrize(
    ("subject", "name"), [("1 + 1", "a.svg"), ("d_n^2(K) > 0 for n in 2..3", "a.svg"), ("d_3^2(K)", "a.gif")]
)
def test_what_cannot_be_drawn(subject, name, tmp_path):
    with pytest.raises(prover.BadInput):
        prover.show(subject).save(tmp_path / name)
