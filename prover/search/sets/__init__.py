"""Search for placements, and for proofs that there is no better one."""
