"""From a paper's LaTeX to a batch of its claims. TeX is never run."""
