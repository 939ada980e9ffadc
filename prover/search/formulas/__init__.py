"""A formula for an expression with free variables: derived, or fitted and then proved."""
