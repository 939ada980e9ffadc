from prover.kernel.ledger import Checker

CHECKERS: dict[str, Checker] = {}
