"""One model of a document, and its renderings as text and as LaTeX."""
