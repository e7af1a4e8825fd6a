name: The Old Cistern
about: >-
  An old cistern with no monsters in it. The players see a pile of dice grow and are not told why.
  Each six is one more thing giving way, and haste shakes the place apart faster.
credit: Our own location, on the threat pool of the article "Dungeon Exploration".
secret: The sluice upstream is failing. At threat 20 the lower level is under water.
starts_at: 4 pm

goals:
  - name: Recover the surveyor's ledger
    steps: [Find the pump room, Open the strongbox, Climb out]

threat: {name: Rising water, start: 2, show: unexplained}

steps:
  - pool: d6
    min_dice: 1
    to_threat: 19
    per_hit:
      roll: 1d6
      1-2: {say: "Somewhere, a drip becomes a trickle.", threat: +1}
      3: {say: A cold draught pushes up the passage., threat: +1}
      4: Pale crickets stream past you along the wall.
      5: The stonework groans and settles.
      6: {name: surge, say: "A dull boom, far off. The floor shivers.", threat: +2}
  - group_check: athletics
    dc: 12
    by: touch
    from_threat: 15
    every: 5
    on_failure:
      name: swept off their feet
      say: The current takes your legs from under you.
      note: Torches go out, and anything loose is carried off.
      lights: {torch: 0}
      stop: true

thresholds:
  - {reaches: 10, name: knee-deep, note: The lower level is difficult terrain from now on., stop: true}
  - reaches: 20
    name: flooded
    say: The water meets the roof of the passage behind you.
    note: Anyone still on the lower level must swim for the stairs.
    stop: true

cues:
  4: The floor shines wet where it was dry before.
  7: Water slops over the toes of your boots.
  10: It is up to your knees, and bitterly cold.
  15: It is at your chest, and it has begun to pull.

hazards:
  Swollen hatch: {kind: stuck-door, where: Pump room, dc: 14}
  Strongbox: {kind: lock, where: Pump room, dc: 13, force_dc: 18}
  Open drain: {kind: unseen, where: Lower gallery, say: The floor is suddenly not there.}
  Tide mark: {kind: landmark, where: Stairs, dc: 12, note: A line of dried silt runs well above head height.}
