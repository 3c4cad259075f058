"""The wire protocols, without any I/O."""
