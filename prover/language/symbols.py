"""What LaTeX commands and Unicode characters stand for. Spellings of one thing are separated by spaces."""

_SPELLINGS = {
    ">=": r"\geq \ge \geqslant \geqq ≥ ⩾ ≧",
    "<=": r"\leq \le \leqslant \leqq ≤ ⩽ ≦",
    ">": r"\gt",
    "<": r"\lt",
    "!=": r"\neq \ne ≠",
    "≡": r"\equiv ≡",
    "-": "− – ‐ ‑ ‒",
    "*": r"\cdot \ast · ⋅ ∙ ∗ ⋆ ★",
    "×": r"\times × ✕",
    "/": r"\div ÷ ∕ ⁄",
    "mod": r"\bmod \mod",
    "floor(": r"\lfloor ⌊",
    "ceil(": r"\lceil ⌈",
    ")": r"\rfloor \rceil ⌋ ⌉",
    "|": r"\vert \lvert \rvert \mid ∣",
    "{": r"\{ \lbrace",
    "}": r"\} \rbrace",
    "{}": r"\emptyset \varnothing ∅",
    "inf": r"\infty ∞",
    "...": r"\ldots \dots \cdots \dotsc … ⋯",
    "for": r"\forall ∀",
    "exists": r"\exists ∃",
    "not exists": r"\nexists ∄",
    "in": r"\in ∈ ∊",
    "notin": r"\notin ∉",
    "subset": r"\subseteq ⊆",
    "notsubset": r"\nsubseteq ⊈",
    "superset": r"\supseteq ⊇",
    "notsuperset": r"\nsupseteq ⊉",
    "union": r"\cup ∪",
    "intersect": r"\cap ∩",
    "minus": r"\setminus \backslash ∖",
    "and": r"\wedge \land ∧",
    "or": r"\vee \lor ∨",
    "not": r"\neg \lnot ¬",
    "implies": r"\Rightarrow \Longrightarrow \implies ⇒ ⟹",
    "iff": r"\Leftrightarrow \Longleftrightarrow \iff ⇔ ⟺ ↔",
    "->": r"\to \rightarrow →",
    ":": r"\colon",
    "delta": r"\delta δ",
    "∑": r"\sum ∑ Σ",
    "∏": r"\prod ∏ Π",
    "lim": r"\lim",
    "min": r"\min",
    "max": r"\max",
    "gcd": r"\gcd",
    "lcm": r"\lcm",
    ":=": r"\coloneqq ≔",
    "": r"$ & \( \) \[ \] \\ \, \; \: \! \> \quad \qquad \enspace \thinspace \linebreak \newline \allowbreak "
    r"\nobreak \displaystyle \textstyle \limits \nolimits \nonumber \notag \qedhere \xspace \rm \it \bf",
}
PLAIN = {spelling: ascii for ascii, spellings in _SPELLINGS.items() for spelling in spellings.split()} | {"\\ ": ""}
GLUED = {r"\%": "%", r"\_": "_", "˜": "~", "∼": "~", "\u0303": "~", "\u0304": "bar", "\u0305": "bar", "¯": "bar"}
INVISIBLE = "\u200b\u200c\u200d\u2060\u2061\u2062\u2063\ufeff\u00ad"
_GREEK_NAMES = (
    r"\alpha \beta \gamma \epsilon \varepsilon \theta \lambda \mu \nu \omicron \rho \sigma \tau \upsilon \ell "
    r"\chi \omega"
)
GREEK = dict(zip(_GREEK_NAMES.split(), "αβγεεθλμνορστυlχω", strict=True))
SIZES = frozenset(
    [r"\left", r"\right", r"\middle"]
    + [rf"\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")]
)
# A command with arguments: what goes before, between and after them.
TEMPLATES = {
    **dict.fromkeys([r"\frac", r"\dfrac", r"\tfrac", r"\cfrac"], ("((", ")/(", "))")),
    **dict.fromkeys([r"\binom", r"\dbinom", r"\tbinom"], (" binomial(", ",", ")")),
    **dict.fromkeys([r"\tilde", r"\widetilde"], (" ", "~")),
    **dict.fromkeys([r"\overline", r"\bar"], (" ", "bar")),
    r"\pmod": (" (mod ", ")"),
    **dict.fromkeys([r"\text", r"\textnormal", r"\textrm", r"\textit", r"\textbf", r"\mbox"], (" ", " ")),
    **dict.fromkeys([r"\mathrm", r"\mathit", r"\mathbf", r"\mathsf", r"\bm", r"\operatorname"], (" ", " ")),
    **dict.fromkeys([r"\mathcal", r"\boldsymbol", r"\ensuremath", r"\boxed", r"\emph", r"\mathop"], (" ", " ")),
}
IGNORED_WITH_ARGUMENT = frozenset([r"\hspace", r"\vspace", r"\label", r"\tag", r"\phantom", r"\begin", r"\end"])
_REFUSALS = {
    r"\subset ⊂ \supset ⊃": "this may mean a proper subset or any subset: write \\subseteq, with '!=' if it is proper",
    r"\approx ≈ \simeq \sim": "this may mean rounded, cut off or asymptotic: write 'a = b within 0.1%', or a limit",
    r"\pm ± \mp ∓": "this may mean both signs, either sign or a tolerance: write 'and', 'or' or 'within'",
    r"\sqrt √": "roots are not exact numbers: square both sides",
}
REFUSED = {spelling: why for spellings, why in _REFUSALS.items() for spelling in spellings.split()}
