"""The quantities that are defined by a condition on sets of cells. The grounder does the rest."""

from prover.kernel.nodes import Apply, Binder, Node, Number, Variable
from prover.kernel.quantities.kind import Kind

Part = Node | str | int  # a letter is a variable


def _tree(part: Part) -> Node:
    return Variable(part) if isinstance(part, str) else Number(part) if isinstance(part, int) else part


def _op(name: str, *parts: Part) -> Node:
    return Apply(name, tuple(map(_tree, parts)))


def _form(name: str, *parts: Part) -> Node:
    return _op(name, "X", "B", *parts)


def _over(kind: str, variable: str, domain: Part, body: Part, where: Node | None = None) -> Binder:
    return Binder(kind, variable, _tree(domain), where, _tree(body))


def _best(kind: str, condition: Node) -> Binder:
    return _over(kind, "A", SUBSETS, _op("size", "A"), condition)


def _defined(name: str, meaning: str, definition: Binder) -> Kind:
    return Kind(name, "piece board number", meaning, definition=definition)


def _spares(army: str, other: str) -> Node:
    is_spared = _op("and", _op("not", _op("in", "x", army)), _op("<=", _form("attackers", army, "x"), 0))
    return _over("for", "x", other, is_spared)


CELLS, _COLOURS = _op("C", "B"), _op("range", 1, "m")
SUBSETS, _INDEPENDENT, _DOMINATES = _op("subsets", CELLS), _form("independent", "A"), _form("dominates", "A")
_ATTACKERS, _COLOURED = _form("attackers", "A", "x"), _op("extend", "x", "c")
_PAIRS = _over("union", "x", CELLS, _over("union", "c", _COLOURS, _op("set", _COLOURED)))  # of a cell and a colour
_OF_ONE_COLOUR = _over("union", "x", CELLS, _op("set", "x"), _op("in", _COLOURED, "A"))
OF_ONE_SIZE = _over("sum", "A", SUBSETS, 1, _op("and", _op("=", _op("size", "A"), "t"), _INDEPENDENT))

# fmt: off
DOMINATION = _defined("domination", "the fewest pieces that occupy or attack all cells", _best("min", _DOMINATES))
INDEPENDENCE = _defined("independence", "the most pieces of which none attacks another", _best("max", _INDEPENDENT))
_defined("total_domination", "the fewest pieces that attack every cell, their own too",
         _best("min", _over("for", "x", CELLS, _op(">=", _ATTACKERS, 1))))
_defined("independent_domination", "the fewest pieces that dominate the board, and of which none attacks another",
         _best("min", _op("and", _DOMINATES, _INDEPENDENT)))
_defined("connected_domination", "the fewest pieces that dominate the board, and that moves between them link up",
         _best("min", _op("and", _DOMINATES, _form("connected", "A"))))
_defined("clique_number", "the most cells of which each attacks all the others",
         _best("max", _over("for", "x", "A", _op(">=", _op("+", _ATTACKERS, 1), _op("size", "A")))))
_defined("peaceable", "the greatest m with two disjoint sets of m cells, neither attacking the other",
         _over("max", "A", SUBSETS, _over("max", "D", SUBSETS, _op("min", _op("size", "A"), _op("size", "D")),
                                          _op("and", _spares("A", "D"), _spares("D", "A")))))
_defined("chromatic_number", "the fewest independent sets that cover the board",
         _over("exists", "A", _op("subsets", _PAIRS), _op("and",
               _over("for", "x", CELLS, _over("exists", "c", _COLOURS, _op("in", _COLOURED, "A"))),
               _over("for", "c", _COLOURS, _form("independent", _OF_ONE_COLOUR)))))
# fmt: on
