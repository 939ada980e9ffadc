"""Lean commands that fail unless the specification, and the statements written in it, agree with Python."""

from itertools import product

from samples import GOLD

from chess_encodings.errors import BadInput
from chess_encodings.model.board import Board, cells
from chess_encodings.model.pieces import FAIRIES, NAMED, PLANAR, check_board, rule_of
from prover.kernel.arithmetic import INF
from prover.kernel.claim import Apply, literal
from prover.kernel.evaluate import Evaluator
from prover.kernel.maps import Maps
from prover.kernel.trees import value_of
from prover.language import read
from prover.lean import literals, statement
from prover.lean.scopes import Scope

PIECES = [
    *NAMED,
    *PLANAR,
    *FAIRIES,
    *["leaper(0, 2)", "leaper(1, 1, 2)", "rider(2)", "rider(1, 1, 2)", "rider(2, 4)", "slider(3)", "slider(2..3)"],
    *["euclidean(4)", "euclidean(6)", "N | R | Pbar", "limited(Q~, 2)", "limited(nightrider | K, 3)", "limited(N, 1)"],
    *[GOLD, "moves((1, 0, -2), (0, 1, 1))", "slides((1, 2), (-1, 0), (0, -2))", "slides((1, 1, 0), (0, -1, 2))"],
]
BOARDS = [(7,), (1, 4), (5, 7), (3, 5, 3), (2, 3, 2, 3), (2, 2, 2, 2, 2)]
TERMS = [
    *["a/b - 1/3", "floor(a/b)", "ceil(a/b)", "a mod b", "(a/2) mod (b/3)", "-a^2 - (b - a)", "a^b", "(a/2)^b"],
    *["2^(-2) * a", "a/(-2)", "abs(a/b)", "min(a/2, b, 1) - max(a, b/3)", "if a < b then a/2 else b - 5"],
    *["gcd(a, b) - lcm(a, b, 4)", "factorial(a)", "binomial(a, b)", "(a, b, 7)[b]", "size(a..b)", "3 - 5 + 2^b - 9"],
    *["sum(r * a for r in a..b where r != 1)", "product(r - 1 for r in a..b)", "count(r mod 2 = 0 for r in a..b)"],
    *["min(r^2 for r in a..b)", "max(r for r in a..b)", "min(a, inf) + 1", "max(a, inf)", "2 * inf + a"],
]


def _distance(moves):
    return "∞" if moves == INF else str(moves)


def pieces():
    """For each pair of cells, whether it is a move, and for each cell its distances."""
    for name, board in product(PIECES, map(Board, BOARDS)):
        piece = value_of(read(f"d_2^2({name}) >= 0").claim.args[0].args[0])
        try:
            check_board(piece, board)
        except BadInput:
            continue
        listed, place, maps = list(cells(board)), f"{literals.piece(piece)} {literals.board(board)}", Maps()
        moves = "".join(str(int(rule_of(piece).joins(x, y))) for x in listed for y in listed)
        every = f"(cells {literals.board(board)})"
        yield (
            f"#guard String.ofList ({every}.flatMap fun x => {every}.map fun y => "
            f"if Attacks {place} x y then '1' else '0') = \"{moves}\""
        )
        farthest = [_distance(maps.of(piece, board, x).eccentricity) for x in listed]
        yield f"#guard {every}.map (sweptEccentricity {place}) = {literals.listed(farthest)}"
        source = listed[len(listed) // 3]
        distances = [_distance(maps.of(piece, board, source).at(y)) for y in listed]
        yield f"#guard {every}.map (sweptDistance {place} {list(source)}) = {literals.listed(distances)}"


def terms():
    """Wherever the exporter's conditions hold, a term has to have a value, and the same one in Lean."""
    for text in TERMS:
        outer = read(f"({text}) = 0 for a in -3..3, b in -3..3").claim
        inner, count = outer.body, 0
        for a, b in product((-3, 0, 1, 2), (-2, 0, 1, 3)):
            domains, values = {"a": outer.domain, "b": inner.domain}, {"a": a, "b": b}
            statement.proposition(inner.body, scope := Scope(domains, values))
            if all(Evaluator().truth(condition, values) for condition in scope.conditions):
                term = inner.body.args[0]
                yield f"#guard {statement.proposition(Apply('=', (term, literal(value_of(term, values)))), scope)}"
                count += 1
        assert count, text


def commands():
    return "\n".join(["import Chess.Landmarks", "open Chess", "set_option maxRecDepth 10000", *pieces(), *terms(), ""])
