"""What happens next, without any I/O."""
