"""Map geometry: light, fog, paths and drawings. It knows no game state and touches no disk.

Importing this package is free; each module brings in numpy and shapely, so import it where it is needed.

scene     `Scene(map, edits)` is built once for a map and its edits, and kept. It answers `room_at`,
          `door_at`, `on_floor` and `clear_between`. Which doors are open or found is passed to each
          call as a `Doors`, so nothing is rebuilt when one opens.
light     `lit_area(scene, doors, lamp)`, `light_at(scene, doors, point, lamps, ...)`, and
          `look(scene, doors, viewers, lamps, ambient)`, which gives a `View`: what is seen now.
fog       `explore(scene, explored, view.seen)`, `reveal` and `forget` keep an `Explored`. `player_map` is all
          that players may have, by tile, so that only changed tiles need storing or sending.
paths     `find_path(scene, start, goal, barred)` gives a `Path`, as do `path_to_door` and `survey`;
          `approaches` gives the ways in for patrols. `shortest` picks the `strip` of map to cut into
          `triangles`. On their `mesh`, `ways` searches by `steps` and `costs`, and `reach` looks
          all round for a `rim` of places. Among very many walls, `flood` does. `woods` picks out trunks.
spots     `centred(scene, point)` puts a trap midway across its corridor.
backdrop  `Backdrop(picture).tile(...)` is the map's picture, masked to one explored tile.
drawing   `draw_dm_map` and `draw_player_map` give a PNG.

One move, for example:

    doors = Doors()
    path = find_path(scene, here, there, barred=scene.disguised(doors))
    here = path.at(path.feet_for(60))
    view = look(scene, doors, [Viewer(here, darkvision=60)], [Lamp(here, bright=20, dim=40)])
    explored = explore(scene, explored, view.seen)
    for_players = player_map(scene, doors, explored, view)

Stop a walker a foot or two short of a shut door: on its very line, either side may be seen. A scene keeps
what it has worked out, so use it from one thread at a time: only `Scene.searched` may be used from a second.

Everything is in the map's feet, except what goes to players. That is measured from `scene.origin`, near the
start, so that it says nothing of where the map ends: pass their tokens through `scene.for_players`.
"""
