"""From a statement to a verdict: goals, the choice of tactics, the deadline, and the certificate."""
