"""The compiled core: loops in C, under `c/`, and the modules that hand them their work. See `chess_encodings.twins`."""
