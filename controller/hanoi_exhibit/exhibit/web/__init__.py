"""The exhibit's page, and its routes."""
