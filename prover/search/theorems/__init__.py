"""The search for theorems about every n: it finds patterns on small boards, for the kernel to check on all."""
