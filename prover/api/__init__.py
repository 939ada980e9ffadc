"""The public functions, which `prover` exports: options in, results out."""
