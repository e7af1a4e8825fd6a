name: The Underclock
about: >-
  A countdown from 20 that loses an exploding d6 every 10 minutes. Below 0, something finds the party.
  At 3 they get an omen. It takes a little under six rolls to bring an encounter.
credit: The procedure is from the Goblin Punch blog, as secondary sources describe it. The wording is ours.
round: 10 minutes
words: {round: turn, threat: underclock, patrol: encounter}
threat: {name: The underclock, start: 20}

steps:
  - {threat: -1d6!}

thresholds:
  - {below: 0, say: It has found you., set_threat: 20, patrol: monsters}
  - {at: 0, set_threat: 3}
  - at: 3
    name: omen
    say: The air changes. Whatever lives here is very near.
    note: Show a sign of the next encounter, such as tracks, a smell or a cry.
    stop: true

patrols:
  # Put your own creature and number here.
  monsters: {creature: monster, number: 1d6, feet_away: 60, feet_per_round: 120}

rules:
  haste_threat: 0
  movement: {stride: 10}   # 300 ft a turn at speed 30
