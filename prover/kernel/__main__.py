"""`python -m prover.kernel FILE...` checks certified evidence with the standard library alone."""

import sys

from chess_encodings.errors import TooLarge
from prover.kernel.certificate import NotACertificate, opened, replay
from prover.kernel.printer import text
from prover.kernel.rules import CHECKERS
from prover.kernel.step import Rejected, require
from prover.kernel.validation import VACUOUS


def check_file(path: str) -> int:
    try:
        with opened(path) as certificate:
            known = all(step.rule in CHECKERS for step in certificate.steps)
            require(known, "a step is not one of the kernel's; 'prover verify' takes the symbolic ones of release 1.0")
            is_vacuous = replay(certificate)
    except Rejected as error:
        print(f"{path}: rejected: {error}", file=sys.stderr)
        return 1
    except (NotACertificate, TooLarge, MemoryError) as error:
        print(f"{path}: refused: {str(error) or 'out of memory'}", file=sys.stderr)
        return 2
    print(f"{path}: accepted: {certificate.verdict.upper()} (certified) {text(certificate.claim)}")
    if is_vacuous:
        print(f"  note: {VACUOUS}")
    return 0


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] in ("-h", "--help"):
        print("usage: python -m prover.kernel CERTIFICATE...", file=sys.stderr)
        sys.exit(2)
    sys.exit(max([check_file(path) for path in sys.argv[1:]]))
