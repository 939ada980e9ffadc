"""The error behind status 3 of `prover lean`."""


class NotExportable(Exception):
    """The statement cannot be stated in Lean, or some step cannot be proved there. The message names which."""
