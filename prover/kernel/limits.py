"""Limits on what may be asked. Past one, a statement is bad input and a certificate is refused."""

MAX_TEXT = 1_000_000  # characters in a statement
MAX_NODES = 300_000  # symbols in a statement
MAX_DEPTH = 100
MAX_BITS = 2**20  # in a numerator or a denominator
MAX_SIDE = 10**18
MAX_DIMENSION = 100_000
MAX_CASES = 10**8  # in a finite range, or in nested ones together
MAX_SET = 2**21  # members of a set that has to be listed
MAX_COORDINATES = 2**26  # of the cells of one such set, or of one path
MAX_JSON_BYTES = 2**26
MAX_ARCHIVE_BYTES = 2**34  # unpacked
MAX_LINE_BYTES = 2**26  # one line of an LRAT proof
MAX_LIVE_LITERALS = 10**8  # held at once while an LRAT proof is checked
