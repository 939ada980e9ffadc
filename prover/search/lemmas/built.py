"""Lemmas about the distances that are built on pieces: completed(X), P~ and promoting(...)."""

from itertools import count

from chess_encodings.model.pieces import Completed, Detour, Piece, meaning, rules_behind
from prover.search.lemmas import norms, words
from prover.search.lemmas.enclosure import Enclosure, Premises, combined
from prover.search.lemmas.question import Question
from prover.search.lemmas.terms import ZERO, applied, formula, whole_constant


def enclose(question: Question, known: Premises) -> Enclosure:
    """The question is about a distance, an eccentricity, the radius or the diameter."""
    what = meaning(question.piece)
    if isinstance(what, Completed):
        return _completed(question, question.for_piece(what.parts[0]), known)
    if question.side is None:
        return Enclosure()
    if known.region.shows("g <= 0", g=question.gaps.widest if question.gaps else formula("n - 1", n=question.side)):
        return Enclosure.exactly(ZERO)
    if isinstance(what, Detour):
        return _detour(question, what, known)
    walk = Enclosure.exactly(formula("max(n - 2, 1)", n=question.side))
    parts = [known.enclose(question.sibling("diameter").for_piece(part)) for part in parts_of(question.piece)]
    return Enclosure((), combined("+", [walk, combined("min", parts, known.region)], known.region).highs)


def parts_of(piece: Piece) -> tuple[Piece, ...]:
    parts: tuple[Piece, ...] = getattr(meaning(piece), "parts", ())
    return parts


def _completed(question: Question, part: Question, known: Premises) -> Enclosure:
    region, plain = known.region, known.enclose(part)
    penalty = formula("2^k", k=question.dimension)
    if plain.is_finite and (question.name != "radius" or part.rule.sign_symmetric):
        return plain
    if plain.is_infinite and question.name == "distance":
        return Enclosure.exactly(penalty)
    lows = [penalty] if plain.is_infinite else [formula("min(x, p)", x=low, p=penalty) for low in plain.lows]
    bishoplike = (applied("and", (norms.joins_colour(part, j), norms.keeps_colour(part, j))) for j in (None, 2))
    return Enclosure.of(lows, [penalty] if any(map(region.proves, bishoplike)) else [])


def _delay(question: Question, what: Detour, known: Premises) -> Enclosure | None:
    """The constant n - 2 + D, for n >= 2."""
    n = question.side or ZERO
    side = whole_constant(n) or next(side for side in count(2) if what.returning(side) == what.parts)
    if not known.region.shows("n >= max(2, m)", n=n, m=side):
        return None
    planar = [known.enclose(Question.on_cube("diameter", part, n, 2)) for part in what.returning(side)]
    if any(diameter.is_infinite for diameter in planar):
        return None
    offset = Enclosure.exactly(formula("n - 2", n=n))
    return combined("+", [offset, combined("max", planar, known.region)], known.region)


def _detour(question: Question, what: Detour, known: Premises) -> Enclosure:
    region, delay = known.region, _delay(question, what, known)
    if delay is None:
        return Enclosure()
    best = combined("min", [known.enclose(question.for_piece(part)) for part in what.parts], region)
    if question.name != "distance":
        best = Enclosure.of(known.enclose(question.for_piece(Piece("|", what.parts))).lows, best.highs)
    total = combined("+", [delay, best], region)
    if question.name == "distance" and (question.gaps is None or not region.shows("g >= 1", g=question.gaps.widest)):
        return Enclosure((), total.highs)
    return total


def is_metric(question: Question, known: Premises) -> bool:
    """Whether no way round is shorter than the direct way."""
    what, region = meaning(question.piece), known.region
    if not all(rule.sign_symmetric for rule in rules_behind(question.piece)):
        return False
    diameter = known.enclose(question.sibling("diameter"))
    if isinstance(what, Completed):
        part = question.sibling("diameter").for_piece(what.parts[0])
        twice = Enclosure.exactly(formula("2 * 2^k", k=question.dimension))
        return _slides_freely(part) or known.enclose(part).is_finite or diameter.is_below(twice, "<=", region)
    delay = _delay(question, what, known) if isinstance(what, Detour) else None
    if delay is None:
        return False
    if delay.is_finite and _first_part_keeps_up(question, known):
        return True
    return diameter.is_below(Enclosure.of(formula("2c + 2", c=low) for low in delay.lows), "<=", region)


def _slides_freely(question: Question) -> bool:
    """If signs never matter, such a piece then needs at most 3k moves to any cell that it can reach."""
    return question.side is not None and all(
        automaton.slides and automaton.reach == 1 for automaton in question.rule.automata
    )


def _first_part_keeps_up(question: Question, known: Premises) -> bool:
    """By pairing, the first part is at most (n - 1)/2 moves behind any piece that moves two axes at most."""
    first, *others = (question.for_piece(part).rule for part in parts_of(question.piece))
    pairs = words.contains(first, norms.ONE_OR_TWO).condition(question.dimension)
    return all(words.heaviest(rule, "moving", None) in (1, 2) for rule in others) and known.region.proves(pairs)
