name: Wandering Monsters
about: >-
  The old-school dungeon turn. Every second turn starts with a check that brings monsters one time in six,
  which makes one encounter in two hours on average. There is no pool, and haste costs nothing.
credit: From the B/X rules, as given in the Old-School Essentials SRD by Necrotic Gnome. The wording is ours.
round: 10 minutes
words: {round: turn, patrol: encounter}
threat: {name: Wandering monsters, show: hidden}

steps:
  - every: 2
    roll: 1d6
    1:
      patrol: monsters
      say: Something is coming this way.
      table:
        roll: 2d6
        2: {note: "Reaction: they attack."}
        3-5: {note: "Reaction: hostile."}
        6-8: {note: "Reaction: unsure."}
        9-11: {note: "Reaction: open to talk."}
        12: {note: "Reaction: friendly."}
    2-6:

patrols:
  # Put your own creature and number here.
  monsters: {creature: monster, number: 1d6, feet_away: 2d6 x 10, feet_per_round: 120}

rules:
  haste_threat: 0
  rest: {every: 6, or_else: -1 to attack and damage}
  movement: {stride: 4}   # 120 ft a turn at speed 30
  lights:
    torch: {bright: 30, dim: 30, lasts: 1 hour}
    hooded: {bright: 30, dim: 30, lasts: 4 hours}
    bullseye: {bright: 30, dim: 30, lasts: 4 hours}
