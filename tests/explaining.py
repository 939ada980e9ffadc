"""The explanation of one checked step, for tests that have no certificate."""

from collections import defaultdict

from prover.kernel.ledger import LedgerView
from prover.language import Reading
from prover.output.documents.blocks import Paragraph
from prover.output.documents.notation import Notation
from prover.output.documents.phrases import node_of
from prover.output.documents.plain import words_of
from prover.output.proofs.facts import Facts
from prover.output.proofs.reason import Checked
from prover.output.proofs.reasons import REASONS


def describe(step):
    """Its paragraphs, each on one line."""
    reason = REASONS[step.rule](Checked(step, Facts({}, 0, LedgerView())))
    blocks = [Paragraph(reason.phrase), *(reason.figures() if reason.figures else ())]
    notation = Notation(Reading.plain(node_of(step.subject)), defaultdict(int))
    return [words_of(block.phrase, notation) for block in blocks if isinstance(block, Paragraph) and block.phrase]
