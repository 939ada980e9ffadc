"""The trusted checker. It imports the standard library and the plain parts of `chess_encodings`, and nothing else."""
