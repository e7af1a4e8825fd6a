name: B/X
about: Ten-minute turns, wandering monsters, and chances in six. There is no pool, and no DC.
credit: >-
  The Basic and Expert rules are by Tom Moldvay, David Cook and Steve Marsh. The figures follow Gavin Norman's
  Old-School Essentials SRD (Necrotic Gnome). The wording, and the chance to hide, are ours.

round: 10 minutes
words: {round: turn, threat: wandering monster, patrol: encounter}
threat: {name: Wandering monsters, used: false, show: hidden}

steps:
  - every: 2
    roll: 1d6
    1: {patrol: monsters}
    2-6:

# A dungeon's own creatures come in place of these, from as far off and as fast.
patrols:
  monsters: {creature: monster, number: 1d6, feet_away: 2d6 x 10, feet_per_round: 120}

tables:
  reaction:
    roll: 2d6
    2 or less: They attack.
    3-5: Hostile.
    6-8: Unsure.
    9-11: Open to talk.
    12+: Friendly.

rules:
  checks:
    # A sheet's own chance comes first. Only a thief's has the last two.
    chances: {search: 1 in 6, listen: 1 in 6, force_door: 2 in 6, hide: 2 in 6, open_locks: 0%, remove_traps: 0%}
    one_try: true
    notice: none
    sneak: hide
    dodge: none
    talk: none
  traps_spring: 2 in 6
  fights: {round: 10 seconds, side_die: d6, surprise: 2 in 6, morale: 7}
  rest: {every: 6, or_else: -1 to attack and damage}
  day: {march_or_else: rest for a day afterwards}

  movement: {rate: 120, known: 3, max_moves: 1, cautious_moves: 1}
  haste_threat: 0
  free_actions: 10
  # Listening, forcing a door and tending a light do not use up the turn.
  free_tasks: 10 seconds

  tasks:
    search-room: {takes: 10 minutes, area: 10x10, skill: search, thorough: true}
    check-for-traps: {takes: 10 minutes, area: 10x10, skill: search}
    search-spot: {takes: 10 minutes, skill: search, thorough: true}
    listen: {takes: 10 seconds, skill: listen}
    force-door: {takes: 10 seconds, skill: force_door}
    pick-lock: {takes: 10 minutes, skill: open_locks}
    disable-trap: {takes: 10 minutes, label: remove a trap, skill: remove_traps}
    short-rest: {takes: 10 minutes, label: rest}
    long-rest: {label: sleep}
    # Tending a light takes a combat round.
    light: {takes: 10 seconds}
    relight: {takes: 10 seconds}
    douse: {takes: 10 seconds}
    refill: {takes: 10 seconds}
    give-light: {takes: 10 seconds}
    drop-light: {takes: 10 seconds}
    pick-up-light: {takes: 10 seconds}

  lights:
    torch: {bright: 30, dim: 30, lasts: 1 hour}
    lantern: {bright: 30, dim: 30, lasts: 4 hours, uses: oil, refills: true}
  warn_at: 10 minutes
  dim: {cautious: 1, attack: none, defence: none, sight: normal}
  dark: {cautious: 1, attack: cannot see to fight, defence: none, touch: normal, touch_bonus: 0}

  lacks: [bullseye, hooded, lower-hood, raise-hood, wreck-trap, rearm-trap, smash-trap]
