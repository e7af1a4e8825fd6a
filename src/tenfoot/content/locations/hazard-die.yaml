name: The Hazard Die
about: >-
  One d6 every 10 minutes, and every face means something. The die also keeps track of light:
  a torch burns until it comes up 6.
credit: The procedure is from the Necropraxis blog, as secondary sources describe it. The wording is ours.
round: 10 minutes
words: {round: turn, patrol: encounter}
threat: {name: Hazard die, show: hidden}

steps:
  - roll: 1d6
    1: {say: You are not alone., patrol: monsters}
    2:
      name: clue
      say: Something passed this way not long ago.
      note: Give a clue to the next encounter.
      stop: true
    3:
      name: local change
      say: The place shifts around you.
      note: "Change something here: a door slams, water rises, a draught gets up."
      stop: true
    4:
      name: fatigue
      say: Weariness catches up with you.
      note: The party rests next turn, or suffers for it.
      stop: true
    5:
      name: lantern runs low
      note: Any lit lantern has half an hour of oil left at most.
      lights: {hooded: 30 minutes, bullseye: 30 minutes}
    6:
      name: torch runs out
      note: Any lit torch goes out.
      lights: {torch: 0}

patrols:
  # Put your own creature and number here.
  monsters: {creature: monster, number: 1d6, feet_away: 60, feet_per_round: 120}

rules:
  haste_threat: 0
  movement: {stride: 10}   # 300 ft a turn at speed 30
  lights:
    torch: {lasts: 12 hours}   # so long that the die puts it out first
