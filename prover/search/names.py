"""Names for the variables that search introduces into a claim or a formula."""

from collections.abc import Collection, Iterator
from itertools import count
from string import ascii_letters


def unused_names(letters: str, taken: Collection[str]) -> Iterator[str]:
    """These letters, then the others, and last with primes, which a certificate cannot hold. None is taken.

    >>> names = unused_names("ij", {"i", "a"})
    >>> next(names), next(names)
    ('j', 'b')
    """
    order = dict.fromkeys(letters + ascii_letters)
    return (name for primes in count() for letter in order if (name := letter + "'" * primes) not in taken)
