"""The serial protocol, without any I/O."""
