"""Boards drawn in the terminal and as figures.

An outcome becomes a `scene`, which says what is on the board. `characters` prints that. For a figure, `layout` makes it
a `drawing` of shapes and words, which `svg`, `tikz` and `plotting` each write, so that all formats show the same.
"""
