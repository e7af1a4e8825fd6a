"""The table in a browser: the DM’s screen, the players’ screens and the HTTP interface."""
