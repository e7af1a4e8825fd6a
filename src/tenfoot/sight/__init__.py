"""Map geometry: light, fog, paths and drawings. It knows no game state and touches no disk.

Importing this package is free; each module brings in numpy and shapely, so import it where it is needed.

scene     `Scene(map, edits)` is built once for a map and its edits, and kept. It answers `room_at`,
          `door_near`, `on_floor` and `clear_between`. Which doors are open or found is passed to each
          call as a `Doors`, so nothing is rebuilt when one opens.
light     `lit_area(scene, doors, lamp)`, `level_at(scene, doors, point, lamps, ...)`, and
          `look(scene, doors, viewers, lamps, ambient)`, which gives a `View`: what is seen now.
fog       `explore(scene, explored, view.seen)` and `forget` keep an `Explored`; `player_map` is all that the
          players may have, by tile, so that only changed tiles need storing or sending.
paths     `find_path(scene, start, goal, barred)` gives a `Path`; `approaches` gives the ways in for patrols.
backdrop  `Backdrop(picture).tile(...)` is the map's picture, masked to one explored tile.
drawing   `draw_dm_map` and `draw_player_map` give a PNG.

Everything is in the map's feet, except what goes to players. That is measured from `scene.origin`, near the
start, so that it says nothing of where the map ends: pass their tokens through `scene.for_players`.
"""
