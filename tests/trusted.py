"""The trusted code: all that the kernel imports of this project. Run this file to count its lines."""

import ast
from collections import Counter
from pathlib import Path

import chess_encodings
import prover

PARTS = {
    "`prover/kernel`": "claims, arithmetic, the ledger, LRAT, the certificate file",
    "`prover/kernel/rules`": "the rules for one board: distances, tours, placements",
    "`prover/kernel/rules/sets`": "the grounder, and the rules for sets of cells",
    "`prover/kernel/polynomials`": "the normal form of terms with variables",
    "`prover/kernel/rules/arithmetic`": "proofs about numbers",
    "`prover/kernel/rules/lemmas`": "proofs about pieces for every n and k",
    "`prover/kernel/rules/counts`": "counts and their closed forms",
    "`prover/kernel/rules/theorems`": "placements, tours, counts and distances for every n",
    "`chess_encodings/model`": "boards, rules, symmetry, the sweep, templates, move graphs",
    "`chess_encodings/rows`": "linear rows over 0/1 variables",
    "`chess_encodings/counting`": "counting along a frontier, by branching and by shapes",
    "`chess_encodings/strips`": "strips of any length, as automata",
    "`chess_encodings/cnf`": "the formulas that LRAT proofs refute",
}
SEARCH_LOOPS = ("trim.c", "cover_search.c", "local_search.c")


def trusted_files():
    """The files, and the top-level names of what they import from outside."""
    roots = {package.__name__: Path(package.__file__).parent for package in (prover, chess_encodings)}
    files, outside = list((roots["prover"] / "kernel").rglob("*.py")), set()
    for file in files:
        for node in ast.walk(ast.parse(file.read_text())):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import | ast.ImportFrom) else []
            if isinstance(node, ast.ImportFrom):
                names = [node.module, *(f"{node.module}.{name}" for name in names)]
            for top, *rest in (name.split(".") for name in names):
                if top not in roots:
                    outside.add(top)
                elif (found := roots[top].joinpath(*rest).with_suffix(".py")).exists() and found not in files:
                    files.append(found)
    return files, outside


def rows():
    lines = Counter()
    for file in trusted_files()[0]:
        part = max(
            (name for name in PARTS if f"/{name.strip('`')}/" in str(file)), key=len, default="`chess_encodings/model`"
        )
        lines[part] += len(file.read_text().splitlines())
    return [f"| {part} | {lines[part]:,} | {job} |" for part, job in PARTS.items()], sum(lines.values())


def compiled_lines():
    """Of the twins, in C and in Python. The loops of the search are not trusted."""
    files = (Path(chess_encodings.__file__).parent / "compiled").rglob("*")
    lines = Counter()
    for file in (file for file in files if file.suffix in (".c", ".h", ".py") and file.name not in SEARCH_LOOPS):
        lines[file.suffix == ".py"] += len(file.read_text().splitlines())
    return f"{lines[False]:,} lines of C and {lines[True]:,} of Python"


if __name__ == "__main__":
    table, total = rows()
    print(*table, f"{total:,} lines", compiled_lines(), sep="\n")
