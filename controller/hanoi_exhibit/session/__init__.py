"""One run, from opening the ports to parking."""
