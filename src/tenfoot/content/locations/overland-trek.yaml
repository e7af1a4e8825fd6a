name: Overland Trek
about: >-
  Our extension, since the threat rules cover only dungeons. A round is an hour, and a move is a mile
  at speed 30. Two miles an hour leave little trace; each further mile adds 1 threat.
credit: Our own extension of the threat pool in the article "Dungeon Exploration".
round: 1 hour
starts_at: 7 am
light: bright
words: {round: hour, patrol: band, distance: miles, feet_per_unit: 5280}

goals:
  - name: Cross the moor
    steps: [Ford the river, Pass the standing stones, Reach the watchtower]

threat: {name: Raiders on the trail}

steps:
  - {group_check: survival, dc: 12, from_threat: 6, on_failure: {note: They leave a clear trail., threat: +1}}
  - pool: d6
    min_dice: 1
    by_count:
      1: {say: A thread of smoke rises behind the last ridge., threat: +1}
      2+: {say: Riders show on the skyline., patrol: raiders}
  - every: 4
    roll: 1d6
    1: {name: foul weather, say: Rain sweeps in and fills your tracks., note: The next hour is difficult terrain., threat: -2, stop: true}
    2-6:

patrols:
  raiders:
    creature: raider
    number: 2d4
    feet_away: 2 miles
    feet_per_round: 1 mile
    flees_at: 1/2
    extra: {from_threat: 12, number: 3}

fight: {threat_at_end: +2}

cues:
  4: Crows lift from the heather a long way back.
  8: "Hoofprints cross your path, and they are fresh."

rules:
  movement: {stride: 176, free_moves: 2, cautious_moves: 3, running_moves: 6, max_moves: 6}
  cooling: {in_safe_place: 2 hours}
