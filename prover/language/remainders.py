"""A `mod` is a remainder, and binds like a product. Where papers use it to end a congruence, the text is refused.

As remainders, `n = 1 mod 3` would say that n is 1, and `n - 1 mod 2 = 0` would too.
"""

from lark import Tree

from prover.kernel.arithmetic import from_text
from prover.language.syntax import Syntax, bare, is_token, kind, refuse, span

_CONGRUENCE = "this may be a congruence or a remainder: write 'a = b (mod m)' or 'a = (b mod m)'"


def check_remainders(syntax: Syntax, source: str) -> None:
    for tree in syntax.iter_subtrees() if isinstance(syntax, Tree) else ():
        if kind(tree) == "relation":
            for left, sign, right in zip(*(tree.children[at::2] for at in range(3)), strict=False):
                if is_token(sign, "=", "!=") and not _is_remainder(left, source):
                    _check_equation(left, right, source)
        elif kind(tree) == "sum":
            _check_sum(tree.children[::2], source)
        elif kind(tree) == "disjunction":
            _check_residues(tree.children[::2], source)


def _integer(syntax: Syntax) -> int | None:
    """If it is written out in digits."""
    if kind(syntax := bare(syntax)) == "prefix":
        size = _integer(syntax.children[1])
        return None if size is None else -size
    return int(from_text(syntax)) if kind(syntax) == "NUMBER" and syntax.isdigit() else None


def _is_remainder(syntax: Syntax, source: str) -> bool:
    """Nobody writes a congruence with `%`."""
    sign = syntax.children[-2] if kind(syntax) == "product" else None
    return is_token(sign, "mod") and not source.startswith(("%", r"\%"), span(sign)[0])


def _numbers(remainder: Syntax) -> tuple[int | None, int | None]:
    *dividend, _, modulus = remainder.children
    return _integer(dividend[0]) if len(dividend) == 1 else None, _integer(modulus)


def _check_equation(left: Syntax, right: Syntax, source: str) -> None:
    r"""LaTeX has `\bmod` for a remainder, and `\mod` for a congruence."""
    if not _is_remainder(last := right.children[-1] if kind(right) == "sum" else right, source):
        return
    sign, number = last.children[-2], _integer(left)
    residue, modulus = _numbers(last) if last is right else (None, None)
    if number is not None and residue is not None and modulus:
        is_ambiguous = number % modulus == residue % modulus != number  # else the two readings agree
    else:
        is_ambiguous = residue is not None or source.startswith(r"\mod", span(sign)[0])
    if is_ambiguous:
        raise refuse(sign, _CONGRUENCE)


def _check_sum(terms: list[Syntax], source: str) -> None:
    """A number below the modulus is its own remainder, so the whole sum is likelier to be meant."""
    if _is_remainder(last := terms[-1], source) and any(_integer(term) is None for term in terms[:-1]):
        residue, modulus = _numbers(last)
        if residue is not None and (modulus is None or residue < modulus):
            raise refuse(last.children[-2], "this may be the remainder of the sum or of its last term: add brackets")


def _check_residues(alternatives: list[Syntax], source: str) -> None:
    """`n = 1 or n = 2 (mod 3)`."""
    relations: list[list[Syntax]] = [part.children if kind(part) == "relation" else [] for part in alternatives]
    *earlier, last = relations
    if len(last) == 6 and kind(last[3]) == "MODULO":
        subject = source[slice(*span(last[0]))]
        if any(len(parts) == 3 and parts[1] == "=" and source[slice(*span(parts[0]))] == subject for parts in earlier):
            raise refuse(last[3], "this may go with each equation, or with the last: repeat it, or add brackets")
