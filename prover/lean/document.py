"""The theorems of an export, as they are written, and the choice between Lean's kernel and its compiler."""

import re
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from prover.lean.literals import WIDTH
from prover.lean.refusal import NotExportable

# Estimates, in seconds of Lean's kernel. It keeps all that it works out, so one long check also takes much memory.
MAX_KERNEL_CHECK, MAX_KERNEL_TOTAL = 20.0, 90.0
QUICK_CHECK = 0.3  # which stays with the kernel even if the compiler is trusted anyway
COMPILED = 2 * MAX_KERNEL_CHECK  # for a check that is written for the compiler, with arrays, hash tables or text
ARITHMETIC, ENTRYWISE = "(by arithmetic)", "(by entrywise)"  # proofs by the library's two tactics
_CHECK = re.compile(r"⟪([^⟫]+)⟫")


def check(seconds: float = 0) -> str:
    """Stands for a check that would take Lean's kernel about so long. `Document.finished` puts in its tactic."""
    return f"⟪{min(seconds, 1e9):.2f}⟫"


def by_check(seconds: float = 0) -> str:
    return f"(by {check(seconds)})"


def bracketed(proof: str) -> str:
    return f"({proof})" if " " in proof else proof


def tactics(*lines: str) -> str:
    return "by\n" + textwrap.indent("\n".join(lines), "  ")


class Theorem(NamedTuple):
    name: str
    statement: str
    proof: str

    def text(self) -> str:
        is_block = self.proof.startswith("by\n")
        proof = f" {self.proof}" if is_block else f"\n{textwrap.indent(self.proof, '  ')}"
        lines = f"theorem {self.name} : {self.statement} :={proof}".split("\n")
        return "".join(f"{_wrapped(line)}\n" for line in lines)


def _wrapped(line: str) -> str:
    """A line with a tactic block in it stays whole, since Lean reads those by their columns."""
    if re.search(r"\bby (?!decide|native_decide|⟪|omega|arithmetic|entrywise)", line):
        return line
    indent = " " * (len(line) - len(line.lstrip()) + 4)
    glued = re.sub(r"\bby (decide \+kernel|\S)| := by| :=| : Int\)", lambda found: found[0].replace(" ", "\0"), line)
    lines = textwrap.wrap(glued, WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)
    return "\n".join(lines).replace("\0", " ")


@dataclass
class Document:
    theorems: dict[str, Theorem] = field(default_factory=dict)  # by statement
    modules: list[str] = field(default_factory=lambda: ["Numbers"])
    files: dict[str, bytes] = field(default_factory=dict)

    def use(self, *modules: str) -> None:
        self.modules += (module for module in modules if module not in self.modules)

    def add(self, kind: str, statement: str, proof: str) -> str:
        """The name of a theorem with this statement."""
        new = Theorem(f"{kind}_{len(self.theorems) + 1}", statement, proof)
        return self.theorems.setdefault(statement, new).name

    def find(self, statement: str) -> str | None:
        return self.theorems[statement].name if statement in self.theorems else None

    def attach(self, suffix: str, data: bytes) -> str:
        """A term for the text of a file of its own."""
        self.files[name := f"data/{len(self.files) + 1}.{suffix}"] = data
        return f'(include_str "{name}")'

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """If the block ends in a refusal, what it wrote is taken back."""
        sizes = len(self.theorems), len(self.modules), len(self.files)
        try:
            yield
        except NotExportable:
            del self.modules[sizes[1] :]
            for table, size in ((self.theorems, sizes[0]), (self.files, sizes[2])):
                while len(table) > size:
                    table.popitem()
            raise

    def finished(self) -> tuple[list[Theorem], bool]:
        """All theorems, with a tactic for each check, and whether one of those trusts the compiler."""
        theorems = list(self.theorems.values())
        costs = [float(cost) for theorem in theorems for cost in _CHECK.findall(theorem.proof)]
        is_native = sum(costs) > MAX_KERNEL_TOTAL or max(costs, default=0) > MAX_KERNEL_CHECK
        limit = min(QUICK_CHECK, max(costs) / 2) if is_native else MAX_KERNEL_CHECK

        def tactic(found: re.Match[str]) -> str:
            return "decide +kernel" if float(found[1]) <= limit else "native_decide"

        return [theorem._replace(proof=_CHECK.sub(tactic, theorem.proof)) for theorem in theorems], is_native
