"""Runs students' programs as they are written, and marks them."""
