"""Saves: one SQLite file for each expedition, its backups, and the folder that they live in."""
