"""`graph`."""

import networkx

from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model.board import Cell, cells
from chess_encodings.model.graph import move_graph
from prover.kernel.arithmetic import Undecided
from prover.kernel.claim import Apply
from prover.kernel.quantities import MAX_POWER
from prover.language import parse, pointing_into
from prover.language.preamble import parts_of
from prover.search.portfolio.searcher import Searcher


def graph(piece: str, board: str) -> "networkx.Graph[Cell]":
    """The moves as a graph on the cells' tuples, directed for a one-way piece. `piece` may start with `let`s.

    >>> graph("N", "8x8").number_of_edges(), graph("moves((0, 1))", "3, 2").is_directed()
    (168, True)
    """
    with pointing_into(piece):
        *lets, last = parts_of(piece)
    before = piece[: last.plain.origin((last.start, last.start + 1))[0]] if lets and not last.is_blank else ""
    with pointing_into(source := f"{before}{MAX_POWER.name}({last.text}, {board})"):
        if not isinstance(node := parse(source), Apply) or node.name != MAX_POWER.name:
            raise BadInput("expected one piece and one board")
        try:
            quantity = Searcher("auto", trust_solver=False).quantity(node, {})
            moves = move_graph(quantity.piece, quantity.board)
        except (TooLarge, Undecided) as error:
            raise BadInput(str(error) or "the board could not be worked out") from None
    everywhere = list(cells(quantity.board))
    result: networkx.Graph[Cell] = networkx.Graph() if moves.two_way else networkx.DiGraph()
    result.add_nodes_from(everywhere)
    result.add_edges_from(
        (x, everywhere[y]) for x, near in zip(everywhere, moves.successors, strict=True) for y in near
    )
    return result
