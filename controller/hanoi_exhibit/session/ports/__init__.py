"""The ports that boards are reached through."""
