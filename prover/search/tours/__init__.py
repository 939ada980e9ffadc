"""Search for tours, and for proofs that there is none."""
