"""The one normal form of numbers and statements with variables: polynomials in atoms."""
