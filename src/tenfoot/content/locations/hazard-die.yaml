name: The Hazard Die
about: >-
  One d6 every 10 minutes, and every face means something. The die also keeps track of light:
  a torch burns until it comes up 6. For the first six turns, 4 to 6 bring nothing.
credit: The procedure is from the Necropraxis blog, as secondary sources describe it. The wording is ours.
round: 10 minutes
words: {round: turn, patrol: encounter}
threat: {name: Hazard die, show: hidden}

steps:
  - to_round: 6
    roll: 1d6
    1: &encounter {say: You are not alone., patrol: monsters}
    2: &clue
      name: clue
      say: Something passed this way not long ago.
      note: Give a clue to the next encounter.
      stop: true
    3: &change
      name: local change
      say: The place shifts around you.
      note: "Change something here: a door slams, water rises, a draught gets up."
      stop: true
    4-6:
  - from_round: 7
    roll: 1d6
    1: *encounter
    2: *clue
    3: *change
    4:
      name: fatigue
      say: Weariness catches up with you.
      note: The party rests next turn, or suffers for it.
      stop: true
    5:
      # About every third or fourth time.
      table:
        roll: 1d10
        1-3:
          name: lantern runs low
          note: Any lit lantern has half an hour of oil left at most.
          lights: {hooded: 30 minutes, bullseye: 30 minutes}
        4-10:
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
  lights:   # the die ends them, not the clock
    torch: {lasts: endless}
    hooded: {lasts: endless}
    bullseye: {lasts: endless}
