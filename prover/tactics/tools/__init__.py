"""What several tactics share. No module here lists a tactic."""
