"""The error that is never the user's."""


class Fault(Exception):
    """A bug or a wrong solver: something was offered as a proof, and is not one. No verdict is given."""
