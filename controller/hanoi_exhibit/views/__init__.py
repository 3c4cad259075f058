"""Pictures of a run: in the terminal, as a GIF, and for the page."""
