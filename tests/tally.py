"""Running seeded trials from the command line."""

from collections import Counter


def failures_of(trial, seeds, describe):
    """Prints each failure with its seed, and then how often each outcome occurred."""
    totals, failures = Counter(), 0
    for seed in seeds:
        try:
            totals[trial(seed)] += 1
        except Exception as error:
            failures += 1
            print(f"seed {seed}: {describe(seed)}: {type(error).__name__}: {error}", flush=True)
    print(*(f"{outcome}: {number}" for outcome, number in sorted(totals.items())), sep="\n")
    return failures
