"""LED panels: what fits on one, and finding out how it is wired."""
