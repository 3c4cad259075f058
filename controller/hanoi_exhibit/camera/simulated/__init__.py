"""A camera in the simulated world. It shares nothing with the reader."""
