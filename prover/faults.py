"""The errors that are never the user's."""


class Fault(Exception):
    """A bug or a wrong solver: something was offered as a proof, and is not one. No verdict is given."""


class NotElaborated(Exception):
    """No proof was found of a stored step that holds none. The certificate is neither accepted nor rejected."""
