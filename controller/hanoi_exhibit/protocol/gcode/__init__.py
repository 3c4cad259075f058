"""The dialects of machines that take G-code: grbl and Marlin, and their relatives."""
