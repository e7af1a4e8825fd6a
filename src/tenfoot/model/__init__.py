"""The game as data: location, party, house rules, state, commands and events."""
