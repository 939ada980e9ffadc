"""What the words mean: boards, move automata, pieces, symmetry and move graphs."""
