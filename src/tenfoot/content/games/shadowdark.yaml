name: Shadowdark
about: Crawling rounds, three levels of danger, and a torch that burns for one hour of real time.
credit: >-
  Shadowdark is by Kelsey Dionne (The Arcane Library). The figures come from secondary sources. The wording is ours.

round: 6 minutes
words: {round: round, threat: danger, patrol: encounter}
threat: {name: Danger, levels: [unsafe, risky, deadly], show: hidden}

# The levels count from 0.
steps:
  - {to_threat: 0, every: 3, every_in_dark: 1, roll: 1d6, 1: {patrol: monsters}, 2-6: }
  - {from_threat: 1, to_threat: 1, every: 2, every_in_dark: 1, roll: 1d6, 1: {patrol: monsters}, 2-6: }
  - {from_threat: 2, roll: 1d6, 1: {patrol: monsters}, 2-6: }

# A dungeon's own creatures come in place of these.
patrols:
  monsters: {creature: monster, number: 1d6, feet_away: 30, feet_per_round: 30}

rules:
  checks: {dcs: [9, 12, 15, 18], abilities_only: true}
  day: {march_or_else: stop for the day}

  # A move is the distance to something near, and a round has two.
  movement: {rate: 30, free_moves: 2, max_moves: 2}
  haste_threat: 0
  free_actions: 10

  tasks:
    search-room: {takes: 6 minutes, area: 100x100}
    check-for-traps: {takes: 6 minutes, area: 100x100}
    long-rest: {label: rest}

  lights:
    torch: {bright: 30, dim: 30, lasts: 1 hour, real_time: true}
    lantern: {bright: 60, dim: 60, lasts: 1 hour, real_time: true, uses: oil, refills: true}
  dim: {cautious: 1, attack: none, defence: none, sight: normal}
  dark: {cautious: 1, attack: disadvantage on what needs sight, defence: none, touch_bonus: 0}

  lacks: [bullseye, hooded, lower-hood, raise-hood, short-rest]
