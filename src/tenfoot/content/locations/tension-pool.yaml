name: The Tension Pool
about: >-
  Each slow action drops a d6 in the pool, where everyone can see it. If it is reckless too, the pool is then
  rolled, and the dice stay. The sixth die forces a roll and empties the pool. Any 1 is a complication.
credit: The procedure is The Angry GM's, as secondary sources describe it. The wording is ours.
round: 10 minutes
words: {round: turn, threat: tension, patrol: complication}
threat: {name: Tension pool}

steps:
  - {at: end, threat: +1}
  - pool: d6
    at: end
    only: reckless
    to_threat: 5   # the sixth die has its own roll
    hits_on: 1
    by_count:
      1+: {name: complication, say: That did not go unnoticed., patrol: complication, stop: true}
  - pool: d6
    at: end
    from_threat: 6
    hits_on: 1
    by_count:
      0: {say: "An hour has gone by, and your luck holds.", set_threat: 0}
      1+: {name: complication, say: You have been here too long., set_threat: 0, patrol: complication, stop: true}

patrols:
  # Monsters, a cave-in, a spoiled ration: you decide. Dismiss it once it has been dealt with.
  complication: {creature: complication, feet_away: 0}

rules:
  haste_threat: 0
  haste_is_reckless: false   # a turn is reckless if they run, or if you say so
  movement: {stride: 10}   # 300 ft a turn at speed 30
