"""The one normal form of numbers and statements with variables: polynomials in atoms.

Stored proofs name facts by their normal form, so it is frozen, and so are the constants that shape it.
"""
