"""Finding proofs. Nothing here is trusted: a tactic offers steps, and the kernel checks them."""
