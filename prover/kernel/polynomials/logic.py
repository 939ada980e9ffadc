"""Statements in negation normal form. Each constructor returns something equivalent to what it is asked for."""

import math
from collections.abc import Iterable

from prover.kernel.polynomials.polynomial import FALSE, TRUE, Atom, Poly, reciprocal
from prover.kernel.step import require

_POSITIVE = ("exp", "factorial")
_DUAL = {"and": "or", "or": "and", "exists": "for", "for": "exists", "=": "!=", "!=": "=", ">=": ">", ">": ">="}


def _without_positive_factors(poly: Poly) -> Poly:
    for atom in poly.atoms:
        if atom.kind in _POSITIVE and (common := min(dict(monomial).get(atom, 0) for monomial in poly.terms)):
            poly *= Poly({reciprocal(((atom, common),)): 1})
    return poly


def relation(kind: str, poly: Poly) -> Poly:
    """`poly kind 0`, without positive common factors, and rounded if it takes whole values: 2n > 3 is n - 2 >= 0."""
    poly = _without_positive_factors(poly)
    offset = poly.offset
    if poly.is_constant:
        return TRUE if {">=": offset >= 0, ">": offset > 0, "=": offset == 0, "!=": offset != 0}[kind] else FALSE
    varying = Poly({monomial: c for monomial, c in poly.terms.items() if monomial})
    content = varying.content
    scale = 1 if content == 1 else 1 / content
    if kind in ("=", "!=") and varying.terms[max(varying.terms)] < 0:
        scale = -scale
    if scale != 1:
        varying, offset = varying * scale, offset * scale
    if not varying.is_whole:
        return Atom(kind, ((varying + offset) * offset.denominator,)).poly
    if kind in ("=", "!=") and offset.denominator != 1:
        return TRUE if kind == "!=" else FALSE
    if kind == ">":
        kind, offset = ">=", math.ceil(offset) - 1
    if kind == ">=" and -1 <= offset < 1 and _without_positive_factors(varying) != varying:
        return relation(">" if offset < 0 else ">=", varying)
    return Atom(kind, (varying + math.floor(offset),)).poly


def at_least(left: Poly, right: Poly | int) -> Poly:
    return relation(">=", left - right)


def above(left: Poly, right: Poly | int) -> Poly:
    return relation(">", left - right)


def equal(left: Poly, right: Poly | int) -> Poly:
    return relation("=", left - right)


def connect(kind: str, statements: Iterable[Poly]) -> Poly:
    neutral, deciding = (TRUE, FALSE) if kind == "and" else (FALSE, TRUE)
    parts: dict[Poly, None] = {}
    for statement in statements:
        require(statement.is_statement, "a number stands where a statement should")
        if statement == deciding:
            return deciding
        if statement != neutral:
            parts.update(dict.fromkeys(statement.args if statement.kind == kind else [statement]))
    return Atom(kind, tuple(parts)).poly if len(parts) > 1 else next(iter(parts), neutral)


def both(*statements: Poly) -> Poly:
    return connect("and", statements)


def either(*statements: Poly) -> Poly:
    return connect("or", statements)


def conjuncts(statement: Poly) -> tuple[Poly, ...]:
    return statement.args if statement.kind == "and" else () if statement == TRUE else (statement,)


def negate(statement: Poly) -> Poly:
    match statement.kind:
        case "constant":
            return FALSE if statement == TRUE else TRUE
        case "and" | "or":
            return connect(_DUAL[statement.kind], map(negate, statement.args))
        case "exists" | "for":
            return Atom(_DUAL[statement.kind], (negate(statement.args[0]),), statement.atoms[0].name).poly
    return relation(_DUAL[statement.kind], -statement.args[0])


def implies(premise: Poly, conclusion: Poly) -> Poly:
    return TRUE if conclusion == TRUE else either(negate(premise), conclusion)


def choose(condition: Poly, then: Poly, otherwise: Poly) -> Poly:
    """`if`, for statements."""
    return then if then == otherwise else either(both(condition, then), both(negate(condition), otherwise))
