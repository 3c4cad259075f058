"""The `hanoi` command: one file per subcommand."""
