"""The rules, one module for each game concept. `engine.decide` is the way in."""
