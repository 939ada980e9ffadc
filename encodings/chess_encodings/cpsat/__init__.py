"""CP-SAT models. They are built here and solved elsewhere, and the kernel trusts none of them."""
