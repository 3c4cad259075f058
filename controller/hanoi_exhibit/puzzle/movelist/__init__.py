"""Reading and judging a list of moves, in whatever shape its author liked."""
