"""Write a report.tex and documents with TikZ figures into a folder, for pdflatex to compile.

Run: python tests/latex_reports.py FOLDER. Each .tex file in the folder is a whole document.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import prover

HOSTILE = (
    r"\input{/etc/hostname} \write18{touch x} }{ ^^5cinput $ % # & ~ _ <img src=x onerror=alert(1)> \end{document}"
)
WRITTEN = [
    r"for any $k\geq 2$, $d_{2}^{k}(Q)=1$",
    r"$$d_{8}^{2}(K)=\begin{cases} 7 & \text{if } 8 \geq 4 \\ 2 & \text{otherwise} \end{cases}$$ (1)",
    r"r_{8}^{2}(\tilde{Q})\geq \left\lceil\frac{7}{2}\right\rceil",
    r"d_n^2(N) \leq 4 for n in 4..6",
    r"\sum_{r=1}^{7} \binom{7}{r} \equiv 1 \pmod{2}",
    "r₈²(Q̃) ≥ 2",
    "∀ n ∈ {2,…,5}: d_n^3(Q) = 2",
    "let α = 2; let W = torus(6, 2); diameter(N, W) = α",
    "assume n >= 4, k >= 2; d_n^k(K) = n - 1",
    "d_n^2(K) = n for n >= 2",
    "dominates(Q, C(5,2), {a1, b3})",
    "size(A) < 4 for A subset C(2,2)",
    "closed_tour(N, 5, 2)",
    "d_8^100(K) = 8",
    "2^10 = 1000",
]
UNSAFE = [
    HOSTILE,
    r"$\input{/etc/hostname}$",
    r"$\href{https://example.org}{x} = \style{color:red}{1}$",
    r"$\text{</mtext><script>alert(1)</script>}$",
    r"$\text{&#x3c;b&#x3e;} = 1$",
    r"$\def\x{\x\x}\x$",
    r"$x^^5cinput = 1$",
    r"$x^1^2 = {\tilde{Q}^a}^b$",
    r"$\left( 1 = \frac{1}$",
    r"$\begin{cases} 1 & 2 & 3 \end{cases}$",
    r"$1 % = 2$",
    "$" + "{" * 400 + "1" + "}" * 400 + "$",
    "$" + r"\sqrt" * 300 + "1$",
    "Теорема 定理 \U0001f600 \u202e = 1",
]
CLAIMS = [
    *({"statement": statement} for statement in WRITTEN + UNSAFE),
    {"id": HOSTILE, "statement": "d_3^2(K) = 3", "source": HOSTILE, "note": HOSTILE},
    {"id": "Ripà–Erdős", "statement": "r_4^2(K) = 3", "source": "§ 3, Теорема", "note": r"It is $\lfloor n/2\rfloor$."},
    {"id": "[long]" * 200, "statement": " + ".join(["1"] * 300) + " = 300", "note": "word " * 2000},
]
ALPHABETS = [*range(0x20, 0x500), *range(0x1D00, 0x1F00), *range(0x2000, 0x2C00)]
FIGURES = {
    "placement": ("independence(Q, 8, 2)", {"algebraic": True, "numbers": False}),
    "armies": ("peaceable(Q, 5, 2)", {"grey": True, "title": ""}),
    "tour": ("closed_tour(N, 6, 2)", {"title": f"Ripà: γ ≤ ℕ {HOSTILE}"}),
    "slices": ("distance(N, 4, (0,0,0), (3,3,2))", {}),
    "unreachable": ("e_3^2(N; 0,0)", {"grey": True, "mark": "b2"}),
    "chase": ("catches(8, a2, b2, pawn)", {}),
    "holes": ("{a1, c2}", {"board": "C(5,2) minus {c3, e5}", "piece": "N"}),
    "endless": ("reach(camel, lattice(2), (0,0), 1)", {"checkerboard": True, "legend": False}),
    "shaded": ("eccentricity(K, 80x10, (0,0))", {}),
    "moves": ("distance(K, 10^18, (0,0), (10^17, 5))", {}),
}


def write_report(folder: Path) -> None:
    characters = "".join(map(chr, ALPHABETS))
    notes = (characters[start : start + 500] for start in range(0, len(characters), 500))
    with tempfile.TemporaryDirectory() as scratch:
        batch = prover.run_batch([*CLAIMS, *({"statement": "1 = 1", "note": n} for n in notes)], scratch, timeout=60)
        for name in ("report.tex", "report.html"):
            shutil.copy(batch.folder / name, folder)


def write_figures(folder: Path) -> None:
    for name, (subject, options) in FIGURES.items():
        prover.show(subject, **options).save(figure := folder / f"figure-{name}.tex")
        opening = "\\documentclass{article}\n\\usepackage{tikz,amssymb}\n\\begin{document}\n\\noindent\n"
        figure.write_text(f"{opening}{figure.read_text()}\\end{{document}}\n")


if __name__ == "__main__":
    (target := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    write_report(target)
    write_figures(target)
