"""Where everyone stands. The rules ask one `Ground` for routes, distances, light and ways in.

world   `World` is a game's setting and state, with its present level's layout and ground.
base    `Ground`, as it is for a location with no rooms, and the values that every ground answers with.
keyed   A location with rooms and exits.
mapped  A location with a map, and `surroundings`, what is lit and seen there. They load numpy and shapely.

A ground measures and moves things. It rolls nothing and logs nothing: that is for the rules.
"""
