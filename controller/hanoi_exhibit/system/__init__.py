"""The outside world: serial ports and the terminal."""
