"""What the library knows of a piece: its symmetries, and proofs of what holds of all its moves.

Each proof is a term of the type `Always X k p`, put together from the library's lemmas by the piece's structure.
"""

from collections.abc import Callable, Iterator, Sequence

from chess_encodings.model.moves import includes
from chess_encodings.model.pieces import Piece, rule_of
from prover.lean import literals
from prover.lean.document import ENTRYWISE
from prover.lean.literals import plain
from prover.lean.refusal import NotExportable

MAX_LISTED_WORDS = 3000
ROOK, KING, QUEEN, WAZIR = Piece("R~"), Piece("K"), Piece("Q"), Piece("leaper", (1,))
_EVEN, _SEVERAL, _BAR = Piece("Beven"), Piece("BS"), Piece("Bbar")
# The specification's abbreviations.
_UNFOLDED = {
    "R~": Piece("slider", (1, 1)),
    "B~": Piece("slider", (2, 2)),
    "Q~": Piece("slider", (1, 2)),
    "N": Piece("leaper", (1, 2)),
    "Qeven": Piece("|", (ROOK, _EVEN)),
    "Qbar": Piece("|", (ROOK, _BAR)),
}
_BY_STEPS = {"Q", "K", "leaper", "rider", "euclidean", "slider", "Beven", "BS"}
_EXCHANGEABLE = _BY_STEPS | {"R*", "Bbar"}
_SIGN_SYMMETRIC = _EXCHANGEABLE | {"R", "B"}
_PART_OF_THE_QUEEN = {"slider", "R*", "R", "Beven", "BS", "Bbar", "B"}
_WIDER = {
    "K": (QUEEN, ".king_queen"),
    "R": (Piece("R*"), ".R_star"),
    "B": (_SEVERAL, ".B_several"),
    "Beven": (_SEVERAL, ".even_several"),
}


def unfolded(piece: Piece) -> Piece:
    return _UNFOLDED.get((piece := plain(piece)).name, piece)


def _parts(piece: Piece) -> list[Piece]:
    return [part for part in piece.args if isinstance(part, Piece)]


def _numbers(piece: Piece) -> list[int]:
    return [number for number in piece.args if isinstance(number, int)]


def _names(piece: Piece) -> set[str]:
    """Of the pieces that it is made of, by unions and limits."""
    parts = _parts(piece := unfolded(piece))
    return set().union(*map(_names, parts)) if parts else {piece.name}


def is_by_steps(piece: Piece) -> bool:
    return _names(piece) <= _BY_STEPS


def is_sign_symmetric(piece: Piece) -> bool:
    return _names(piece) <= _SIGN_SYMMETRIC


def fixed_axes(piece: Piece) -> int | None:
    """After how many axes the others may be permuted. None if the library knows of no such number."""
    names = _names(piece)
    return 0 if names <= _EXCHANGEABLE else None if names & {"moves", "slides"} else 2


def need(has: Callable[[Piece], bool], piece: Piece) -> None:
    if not has(piece):
        raise NotExportable(f"the library knows too few symmetries of {piece}")


def reach(piece: Piece) -> int | None:
    """The library's `Regular.reach`: a bound on the longest step, or None for a piece that slides without limit."""
    piece = unfolded(piece)
    match piece.name:
        case "limited" | "euclidean":
            return _numbers(piece)[0]
        case "|":
            reaches = list(map(reach, _parts(piece)))
            return None if None in reaches else max(filter(None, reaches))
    return None if rule_of(piece).slides else rule_of(piece).reach


def _can_be_listed(piece: Piece, dimension: int | None) -> bool:
    letters = len(rule_of(piece).letters)
    return reach(piece) is not None and dimension is not None and letters ** min(dimension, 64) <= MAX_LISTED_WORDS


def _by_listing(piece: Piece, dimension: int | None, lemma: str) -> str:
    return f"(Always.{lemma} (X := {literals.piece(piece)}) (k := {dimension}) (by decide +kernel))"


def _of_parts(piece: Piece, prove: Callable[[Piece], str | None]) -> str | None:
    """What holds of each part of a union, or of a piece before it was limited."""
    proofs = list(map(prove, _parts(piece)))
    lemma = {"|": ".union", "limited": ".of_limited"}.get(piece.name)
    return f"({lemma} {' '.join(map(str, proofs))})" if lemma and all(proofs) else None


def _wider(piece: Piece, least_dimension: int) -> Iterator[tuple[Piece, str]]:
    """The pieces that one lemma shows to have this one's moves."""
    if piece.name in _WIDER:
        yield _WIDER[piece.name]
    if piece.name in _PART_OF_THE_QUEEN:
        yield QUEEN, ".of_queen"
    if piece.name == "leaper":
        yield Piece("rider", piece.args), ".leaper_rider"
    if piece.name == "slider" and (axes := _numbers(piece))[0] >= 2:
        is_even = axes[0] == axes[1] and not axes[0] % 2
        yield (_EVEN, "(.slider_even (by decide))") if is_even else (_SEVERAL, "(.slider_several (by decide))")
    if least_dimension >= 2 and piece == unfolded(ROOK):
        yield Piece("R"), f"(.rook_R {ENTRYWISE})"
    if least_dimension >= 2 and piece == _BAR:
        yield Piece("B"), f"(.bar_B {ENTRYWISE})"
    if piece == WAZIR:
        yield ROOK, "(.of_leaper (by decide +kernel))"


def _inclusion(small: Piece, large: Piece, least_dimension: int) -> str | None:
    small, large = unfolded(small), unfolded(large)
    if small == large:
        return ".refl"
    if proof := _of_parts(small, lambda part: _inclusion(part, large, least_dimension)):
        return proof
    for part, side in zip(_parts(large), ("left", "right"), strict=False):
        proof = _inclusion(small, part, least_dimension)
        if proof and large.name == "|":
            return f"(.{side} {proof})"
        if proof and (most := reach(small)) and most <= _numbers(large)[0]:
            return f"(.to_limited {proof} (by decide))"
    if small.name == large.name == "slider":
        (a, b), (c, d) = _numbers(small), _numbers(large)
        return "(.slider_slider (by decide))" if c <= a and b <= d else None
    if small.name == "leaper" and is_by_steps(large):
        is_a_move = rule_of(large).allows(dict(enumerate(_numbers(small))), len(small.args))
        return "(.of_leaper (by decide +kernel))" if is_a_move else None
    for middle, lemma in _wider(small, least_dimension):
        if proof := _inclusion(middle, large, least_dimension):
            return f"(.trans (Y := {literals.piece(middle)}) {lemma} {proof})"
    return None


def inclusion(small: Piece, large: Piece, dimension: int | None, least_dimension: int = 1) -> str:
    """That `large` has all the moves of `small`. The dimension is None if it is a variable."""
    if proof := _inclusion(small, large, dimension or least_dimension):
        return proof
    if dimension and _can_be_listed(small, dimension):
        wide = (2 * rule_of(small).reach + 1,) * dimension
        if includes(rule_of(large), rule_of(small), wide):
            return _by_listing(small, dimension, "piece_by_listing")
    raise NotExportable(f"the library cannot show that {large} has the moves of {small}")


def measure_of(measure: str, steps: Sequence[int]) -> int:
    return sum({"total": abs(step), "moving": step != 0, "odd": step % 2}[measure] for step in steps)


def _measured(piece: Piece, dimension: int | None, leaf: Callable[[Piece], str | None], what: str) -> str:
    """The kernel has checked the property, so where the moves can be listed, that will confirm it."""

    def prove(part: Piece) -> str | None:
        return _of_parts(part := unfolded(part), prove) or leaf(part)

    if proof := prove(piece):
        return proof
    if _can_be_listed(piece, dimension):
        return _by_listing(piece, dimension, "by_listing")
    raise NotExportable(f"the library cannot show {what} the moves of {piece}")


def rate(piece: Piece, measure: str, most: int, dimension: int | None) -> str:
    """That no move measures more."""

    def leaf(part: Piece) -> str | None:
        if part.name == "leaper" and measure_of(measure, _numbers(part)) <= most:
            return f"(.leaper_measure (p := (· ≤ {most})) (by decide))"
        is_narrow = part.name == "slider" and measure != "total" and _numbers(part)[1] <= most
        return "(.slider_measure ⟨nofun, by decide⟩)" if is_narrow else None

    if measure != "total" and dimension and dimension <= most:
        return f"(Always.axes_measure (d := {dimension}) ⟨nofun, by decide⟩)"
    return _measured(piece, dimension, leaf, "a bound on")


def parity(piece: Piece, residue: int, dimension: int | None) -> str:
    """That the total of each move's steps has this residue modulo 2."""

    def leaf(part: Piece) -> str | None:
        if part.name == "leaper" and sum(_numbers(part)) % 2 == residue:
            return f"(.leaper_measure (p := (· % 2 = {residue})) (by decide))"
        even = None if residue else _inclusion(part, _EVEN, 1)
        return even and f"(.trans (Y := Beven) {even} .even_colour)"

    return _measured(piece, dimension, leaf, "the parity of")


def planar_colour(piece: Piece, dimension: int | None, least_dimension: int) -> str:
    """That each move has an even total on the first two axes."""
    if dimension == 2:
        return f"(Always.whole (d := 2) {parity(piece, 0, dimension)})"
    return f"(.trans (Y := B) {inclusion(piece, Piece('B'), dimension, least_dimension)} .B_colour)"


def _images(piece: Piece, keeps_plane: bool) -> Iterator[tuple[Piece, str]]:
    """The pieces that one lemma shows this one to project to."""
    lemma = {"K": "king", "Q": "queen", "Bbar": "bar", **({"R": "R", "B": "B"} if keeps_plane else {})}.get(piece.name)
    if lemma:
        yield piece, f".{lemma}_projects"
    if piece.name == "slider":
        yield Piece("slider", (1, _numbers(piece)[1])), ".slider_projects"


def _is_kept_in_parts(steps: Sequence[int], image: Piece) -> bool:
    parts = ([step for at, step in enumerate(steps) if chosen >> at & 1] for chosen in range(2 ** len(steps)))
    return all(rule_of(image).allows(dict(enumerate(part)), len(part)) for part in parts if any(part))


def _projection(piece: Piece, image: Piece, keeps_plane: bool) -> str | None:
    piece = unfolded(piece)
    if proof := _of_parts(piece, lambda part: _projection(part, image, keeps_plane)):
        return proof
    if piece.name == "leaper" and len(piece.args) <= 8 and is_by_steps(image):
        return "(.leaper_projects (by decide +kernel))" if _is_kept_in_parts(_numbers(piece), image) else None
    for own, lemma in _images(piece, keeps_plane):
        if proof := _inclusion(own, image, 1):
            return f"(.widen (Y := {literals.piece(own)}) {lemma} fun _ => {proof})"
    if piece.name in _PART_OF_THE_QUEEN and (proof := _projection(QUEEN, image, keeps_plane)):
        return f"(.trans (Y := Q) .of_queen {proof})"
    return None


def projection(piece: Piece, image: Piece, axes: Sequence[int]) -> str:
    """That each move, seen on these axes, is a move of the image or stands still."""
    if proof := _projection(piece, image, list(axes[:2]) == [0, 1]):
        return proof
    raise NotExportable(f"the library cannot show that {piece} projects to {image}")
