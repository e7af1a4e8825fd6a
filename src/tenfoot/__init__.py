"""Tenfoot runs a dungeon at the table."""
