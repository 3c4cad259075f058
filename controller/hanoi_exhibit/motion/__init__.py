"""A move as paths, with one file for each mechanism; and what fits on a panel."""
