"""SCAFFOLD: the symbolic checkers that are still left."""

from importlib import import_module

from prover.kernel.ledger import Checker

CHECKERS: dict[str, Checker] = {
    name: checker
    for subject in ("arithmetic", "counts", "lemmas")
    for name, checker in getattr(import_module(f"prover.search.{subject}.steps"), "CHECKERS", {}).items()
}
