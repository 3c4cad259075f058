"""What the program needs of the computer: files, keys, the language and the clock."""
