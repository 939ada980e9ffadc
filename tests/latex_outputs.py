"""Write a LaTeX document for each stored certificate, and one of tables, for pdflatex to compile.

Usage: python tests/latex_outputs.py FOLDER
"""

import sys
from pathlib import Path

import prover

CERTIFICATES = Path(__file__).parent / "certificates"
TABLES = [
    "d_n^k(N) for n in 4..6, k in 2..3",
    "mean_distance(X, n, 2) for X in {Q~, Rbar, R*, Beven, leaper(1, 2) | K}, n in 2..4",
    "let a_b(α) = least n >= 1: d_n^α(Q) = α; a_b(λ) for λ in 2..3",
    "reach(N, 3, x, 1) for x in {(0, 0), (1, 1)}",
    "closed_tour(K, n, 2) for n in 1..3",
]


def documents():
    for path in sorted(CERTIFICATES.rglob("*.zip")):
        yield "-".join(path.relative_to(CERTIFICATES).with_suffix("").parts), prover.explain(path, format="latex")
    tables = "\n\\bigskip\n\n".join(prover.table(source).format("latex") for source in TABLES)
    preamble = "\\documentclass{article}\n\\usepackage{amsmath,amssymb}\n\\begin{document}\n"
    yield "tables", f"{preamble}{tables}\\end{{document}}"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    (folder := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    for name, document in documents():
        (folder / f"{name}.tex").write_text(f"{document}\n", encoding="utf-8")
