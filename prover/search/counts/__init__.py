"""Choosing the lemma that gives a quantity's closed form, and its witnesses. docs/closed-forms.md has the lemmas."""
