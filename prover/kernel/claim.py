"""The sorts of a statement's parts, and the check that a tree is well formed."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from chess_encodings.errors import BadInput
from chess_encodings.model import pieces
from prover.kernel.limits import MAX_DEPTH, MAX_NODES
from prover.kernel.nodes import Apply as Apply
from prover.kernel.nodes import Binder as Binder
from prover.kernel.nodes import Node as Node
from prover.kernel.nodes import Number as Number
from prover.kernel.nodes import Span as Span
from prover.kernel.nodes import Variable as Variable
from prover.kernel.quantities import KINDS

Bindings = Mapping[str, Any]

# A signature lists the sorts of the arguments and then that of the result. "number+" is one or more numbers.
QUANTITIES = {name: kind.signature for name, kind in KINDS.items() if kind.is_stated}
ABOUT_ATTACKS = ("attacks", "attackers", "independent", "dominates", "connected")
SIGNATURES: dict[str, list[str]] = {
    **{name: [signature] for name, signature in QUANTITIES.items()},
    **{name: ["number number"] for name in ("neg", "abs", "floor", "ceil", "factorial", "double_factorial")},
    **{name: ["number number number"] for name in ("/", "mod", "^", "binomial")},
    **{name: ["number number+ number"] for name in ("+", "*", "min", "max", "gcd", "lcm")},
    **{name: ["number number truth"] for name in ("<", "<=", ">", ">=")},
    **{name: [f"{s} {s} truth" for s in ("number", "cell", "cells", "numbers")] for name in ("=", "!=")},
    **{name: ["truth truth+ truth"] for name in ("and", "or")},
    **{name: ["truth truth truth"] for name in ("implies", "iff")},
    **{name: ["cells cells cells", "numbers numbers numbers"] for name in ("union", "intersect", "minus")},
    **{name: ["piece"] for name in (*pieces.NAMED, *pieces.PLANAR, *pieces.DETOURS, *pieces.FAIRIES)},
    **{name: ["number+ piece"] for name in ("leaper", "rider")},
    **{name: ["cell+ piece", "cells piece"] for name in pieces.FROM_VECTORS},
    **{name: ["turn"] for name in ("king", "pawn")},
    "slider": ["number piece", "number number piece"],
    "euclidean": ["number piece"],
    "|": ["piece piece+ piece"],
    "limited": ["piece number piece"],
    "completed": ["piece piece"],
    "promoting": ["piece+ piece"],
    "inf": ["number"],
    "undefined": ["number"],
    "not": ["truth truth"],
    "if": [f"truth {s} {s} {s}" for s in ("number", "cell", "cells", "truth")],
    "cube": ["number number board"],
    "box": ["number+ board"],
    "lattice": ["number board"],
    "torus": ["board board"],
    "wrap": ["board number+ board"],
    "region": ["cells board"],
    "side": ["number frame"],
    "cell": ["number+ cell"],
    "diag": ["number number cell"],
    "coordinate": ["cell number number"],
    "range": ["number number numbers"],
    "set": ["cells", "cell+ cells", "number+ numbers", "piece+ pieces"],
    "C": ["board cells"],
    "reach": ["piece frame cell number cells"],
    "size": ["cells number", "numbers number"],
    "in": ["cell cells truth", "number numbers truth"],
    "subset": ["cells cells truth", "numbers numbers truth"],
    "path": ["cell+ path"],
    "legal": ["piece frame path truth"],
    "attacks": ["piece frame cell cell truth"],
    "attackers": ["piece frame cells cell number"],
    **{name: ["piece board cells truth"] for name in ("independent", "dominates", "connected")},
    "extend": ["cell number cell"],
    "subsets": ["cells family"],
}
# The sort of the body, and then that of the result.
BINDERS = {
    **dict.fromkeys(["for", "exists"], ("truth", "truth")),
    **dict.fromkeys(["sum", "product", "min", "max", "limit", "orbit_count"], ("number", "number")),
    "least": ("truth", "number"),
    "union": ("cells", "cells"),
    "cell": ("number", "cell"),
}
MEMBER_SORTS = {"numbers": "number", "cells": "cell", "pieces": "piece", "family": "cells"}
_IN_WORDS = {"truth": "statement", "frame": "board", **{s: f"set of {s}" for s in ("cells", "numbers", "pieces")}}


def result_sort(name: str, sorts: list[str]) -> str:
    """The sort of `name` applied to arguments of these sorts."""
    for signature in SIGNATURES[name]:
        *wanted, result = signature.split()
        if wanted and wanted[-1].endswith("+"):
            wanted[-1:] = [wanted[-1][:-1]] * max(1, len(sorts) - len(wanted) + 1)
        if len(wanted) == len(sorts) and all(
            a == b or (a, b) == ("frame", "board") for a, b in zip(wanted, sorts, strict=True)
        ):
            return result
    forms = " or ".join(f"({_in_words(signature.split()[:-1])})" for signature in SIGNATURES[name])
    raise BadInput(f"'{'-' if name == 'neg' else name}' takes {forms}, not ({_in_words(sorts[:9])})")


def _in_words(sorts: list[str]) -> str:
    return ", ".join(_IN_WORDS.get(s.rstrip("+"), s.rstrip("+")) + ", ..." * s.endswith("+") for s in sorts)


def _counts_orbits(node: Binder, scope: Mapping[str, str]) -> bool:
    """Each further set has to range over the same board as the one before it, or over the subsets of that set."""
    is_new = isinstance(node.domain, Apply) and node.domain.name == "subsets" and node.variable not in scope
    if isinstance(inner := node.body, Binder) and inner.kind == node.kind and not node.where:
        return is_new and inner.domain in (node.domain, Apply("subsets", (Variable(node.variable),)))
    return is_new and node.where is not None and inner == Number(1)


def sort_of(node: Node, scope: Mapping[str, str] | None = None) -> str:
    """The sort of a tree whose free variables have the sorts in `scope`. Refuses a tree that is not well formed."""
    visits = iter(range(MAX_NODES))

    def visit(node: Node, scope: Mapping[str, str], depth: int) -> str:
        if depth > MAX_DEPTH or next(visits, None) is None:
            raise BadInput(f"past the limit of {MAX_DEPTH} levels of nesting, or of {MAX_NODES:,} symbols", node.span)
        match node:
            case Number():
                return "number"
            case Variable(name):
                if name not in scope:
                    raise BadInput(f"the variable {name} is unbound", node.span)
                return scope[name]
            case Apply(name, args):
                sorts = [visit(argument, scope, depth + 1) for argument in args]
                try:
                    return result_sort(name, sorts)
                except BadInput as error:
                    raise BadInput(error.cause, node.span) from None
            case Binder(kind, variable, domain, where, body):
                over = visit(domain, scope, depth + 1)
                if over != "numbers" and (over not in MEMBER_SORTS or kind in ("least", "limit", "cell")):
                    raise BadInput(f"{variable} cannot range over a {_in_words([over])} here", domain.span)
                if kind == "orbit_count" and not _counts_orbits(node, scope):
                    raise BadInput("'up to symmetry' goes with a count of the subsets of one board", node.span)
                inner = {**scope, variable: MEMBER_SORTS[over]}
                for part, wanted in [(body, BINDERS[kind][0]), *([(where, "truth")] if where else [])]:
                    if (found := visit(part, inner, depth + 1)) != wanted:
                        raise BadInput(f"expected a {_in_words([wanted])}, not a {_in_words([found])}", part.span)
                return BINDERS[kind][1]

    return visit(node, scope or {}, 0)


def literal(value: Any) -> Node:
    """The tree that denotes a number, a cell, a set or a piece."""
    match value:
        case tuple():
            return Apply("cell", tuple(map(literal, value)))
        case frozenset():
            return Apply("set", tuple(map(literal, sorted(value))))
        case pieces.Piece(name, args):
            return Apply(name, tuple(map(literal, args)))
        case _ if value < 0:
            return Apply("neg", (literal(-value),))
        case Fraction():
            return Apply("/", (Number(value.numerator), Number(value.denominator)))
    return Apply("inf") if isinstance(value, float) else Number(value)


def substitute(node: Node, bindings: Bindings) -> Node:
    """Put values in the place of free variables."""
    match node:
        case Variable(name) if name in bindings:
            return literal(bindings[name])
        case Apply(name, args) if bindings:
            return Apply(name, tuple(substitute(argument, bindings) for argument in args), node.span)
        case Binder(kind, variable, domain, where, body) if bindings:
            inner = {name: value for name, value in bindings.items() if name != variable}
            where = where and substitute(where, inner)
            return Binder(kind, variable, substitute(domain, bindings), where, substitute(body, inner), node.span)
    return node


def walk(node: Node) -> Iterator[Node]:
    """The tree and all its subtrees."""
    yield node
    if isinstance(node, Apply | Binder):
        for child in node.args if isinstance(node, Apply) else (node.domain, node.where, node.body):
            if child is not None:
                yield from walk(child)
