"""The words that a paper puts round a formula, reduced to `for`, `if`, `where`, `then` and conditions."""

import re
from collections.abc import Callable

from chess_encodings.errors import BadInput
from prover.kernel.arithmetic import from_text
from prover.language.spelling import Plain

_VARIABLE = r"[A-Za-zα-ω](?![\w^(~])"
_VARIABLES = rf"{_VARIABLE}(?:\s*,\s*{_VARIABLE})*"
_WORD = r"(?:in|notin|not|is|are|be|and|or|for|forall|if|where|then|such|implies|iff)\b"
_IN_A_TERM = rf"\s*(?:[-+*/×^%\[\d∑∏]|!(?!=)|\((?![^()]*[<>=])|(?!{_WORD})[A-Za-zα-ω])"  # an operator or a factor
# The k of `for odd n, k + 1 > 0` starts the claim, and is not odd.
_DESCRIBED = rf"{_VARIABLE}(?!{_IN_A_TERM})(?:\s*,\s*{_VARIABLE}(?!{_IN_A_TERM}))*"
_PROPERTIES = {"positive": ">= 1", "nonnegative": ">= 0", "even": "mod 2 = 0", "odd": "mod 2 = 1"}
_ADJECTIVE = r"(?:positive|non-?negative|even|odd)"
_KIND = rf"(?:(?:{_ADJECTIVE}|integers?)\b\s*)+"
_START = r"(?:^|[,(]|\b(?:for|if|and|or|where|then|implies|iff)\b)\s*"  # so that `n + k even` is not taken for `k even`
_SUBJECT = rf"(?P<names>{_VARIABLE}(?:(?:\s*,\s*|\s+and\s+){_VARIABLE})*)(?P<bound>\s*[<>]=?\s*\d+)?"
_BEING = r"(?:(?P<verb>is|are|be)\s+)?(?:(?:an?|both)\s+)?"
_BEFORE_A_RANGE = re.compile(
    rf"(?<=[\w)}}])(?<![A-Za-z]{{2}})\s{{2,}}(?=(?:\d+\s*<=?\s*)?{_VARIABLES}\s*(?:[<>]|in\b))"
)
_OPERAND_AT_THE_END = re.compile(r"(?:\d|(?<![A-Za-z])[A-Za-zα-ω])\s+$")
_ANOTHER_VARIABLE = re.compile(rf"\s+and\s+({_VARIABLE})(?!{_IN_A_TERM})")
_ANOTHER_BOUND = re.compile(rf"\s*[<>]=?\s*\d+\s*(?:,|and)\s*({_VARIABLE})")
_COMPARISON = re.compile(r"\s*(?!<?=>)(?:[<>=]|!=)")
_NUMBERS = r"(?!\d{1,3}(?:,\d{3})+\b)\d+(?:\s*,\s*\d+)+"  # a list, which `1,200` may not be
_BOTH = "this may describe both variables, or one: write 'n and k are even', or 'n is even and ...'"
_MODULUS = r"\(\s*mod\s*(?P<modulus>\d+)\s*\)"
ADVERBS = "clearly|trivially|also|always|generally|still"
HOLDS = rf"(?:(?:{ADVERBS})\s+)?(?:holds?|true|(?:is|are)\s+(?:true|valid|satisfied))"
IF = r"as\s+long\s+as|whenever|when|(?:provided|assuming|assume|suppose)(?:\s+that)?|given\s+that"


def _with_properties(adjectives: str, variables: str) -> list[str]:
    found, names = re.findall(_ADJECTIVE, adjectives.lower()), dict.fromkeys(map(str.strip, variables.split(",")))
    return [f"{name} {_PROPERTIES[word.replace('-', '')]}" for word in found for name in names]


def _described(match: re.Match[str]) -> str:
    """`even n >= 4` is `n mod 2 = 0 and n >= 4`."""
    variables = match["bare"] or match["bracketed"]
    if _OPERAND_AT_THE_END.search(match.string[: match.start()]):  # `n even k odd`
        raise BadInput("this may describe the variable before it, or the one after it: add a comma")
    other = _ANOTHER_VARIABLE.match(match.string, match.end())
    if re.search(r"(?:even|odd).*integers", match["words"]):
        other = other or _ANOTHER_BOUND.match(match.string, match.end())
    if other and other[1] not in variables and _with_properties(match["words"], variables):
        raise BadInput(_BOTH)
    return " " + " and ".join([*_with_properties(match["words"], variables), variables])


def _predicated(match: re.Match[str]) -> str:
    """`n >= 4 is even` is `n mod 2 = 0 and n >= 4`. No bare name is left, which would share the next condition."""
    variables = re.sub(r"\band\b", ",", match["names"])
    if "," in variables and (match["verb"] == "is" or (variables != match["names"] and not match["verb"])):
        raise BadInput(_BOTH)
    if "," not in variables and re.search(r"\b(?:are|both|integers)\b", match[0]):  # `n >= 3 and k >= 3 are odd`
        raise BadInput(_BOTH)
    conditions = [
        *_with_properties(match["words"], variables),
        *(name + match["bound"] for name in variables.split(",") if match["bound"]),
    ]
    if _COMPARISON.match(match.string, match.end()):  # `n odd >= 5`
        conditions.append(variables)
    return f"{match['start']}{' and '.join(conditions) or f'({variables})'} "


def _residues(match: re.Match[str]) -> str:
    """`n ≡ 1, 5 (mod 6)`."""
    if re.search(rf"\b{match['name']}\s*=\s*\d+\s+$", match.string[: match.start()]) and "or" in match["start"]:
        raise BadInput("the modulus may go with each equation, or with the last: repeat it, or add brackets")
    modulus = from_text(match["modulus"])
    if any(from_text(residue.strip()) >= modulus for residue in match["numbers"].split(",")):
        return match[0]
    return f"{match['start']}{match['name']} mod {match['modulus']} in {{{match['numbers']}}}"


def _such_that(match: re.Match[str]) -> str:
    return match[0] if re.search(r"\b(exists|least)\b|\{", match.string[: match.start()]) else " where "


_REWRITES: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"^\s*(?:thus|hence|therefore|then|clearly|trivially|moreover|furthermore|in\s+particular)\b\s*,?": "",
    r"(?:\.\s+)?(?:\bthen\b[\s,]*)?\b(?:we\s+(?:have|get)(?:\s+that)?|it\s+(?:holds|follows)\s+that)\b": " then ",
    r"\.\s+then\b\s*,?": " then ",
    rf"\b{HOLDS}\b": " ",
    r"(?<!and )\bonly\s+if\b": " implies ",
    rf"\b(?:{IF})\b": " if ",
    r"\bwith\b": " where ",
    r"\bsuch\s+that\b": _such_that,
    r"\bfor\s+(?:(?:all|any|every|each)\s+)?(?:(?:given|fixed)\s+)?(?:(?:pair|value|choice)s?\s+(?:of\s+)?)?": " for ",
    rf"\b(?P<words>{_KIND})(?:(?P<bare>(?<= ){_DESCRIBED})|\((?P<bracketed>{_VARIABLES})\))": _described,
    rf"(?P<start>{_START}){_SUBJECT}\s+{_BEING}(?P<words>{_KIND})": _predicated,
    rf"(?P<start>{_START})(?P<name>{_VARIABLE})\s*[≡=]\s*(?P<numbers>{_NUMBERS})\s*{_MODULUS}": _residues,
    rf"(?<=[A-Za-z])\s*!=\s*({_NUMBERS})(?!\s*(?:,\s*)?[\d.<>=]|{_IN_A_TERM})": lambda match: f" notin {{{match[1]}}}",
    r"\b(?:is|be|are)\s+(?:an\s+)?integers?\b": " ",
}


def reduced(plain: Plain, source: str) -> Plain:
    def parted(gap: re.Match[str]) -> str:
        """A display may set its range apart by space alone."""
        return ", " if re.search(r"\\q?quad", source[slice(*spaced.origin(gap.span()))]) else gap[0]

    plain = (spaced := plain).rewritten(_BEFORE_A_RANGE, parted)
    for pattern, new in _REWRITES.items():
        plain = plain.rewritten(re.compile(pattern, re.IGNORECASE), new if callable(new) else _constantly(new))
    return plain


def _constantly(text: str) -> Callable[[re.Match[str]], str]:
    return lambda match: text
