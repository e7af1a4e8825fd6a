# The lower level of the bell foundry. The ways down are listed there.
name: The Casting Pits
about: The flooded cellars of the bell foundry, where the river comes and goes through a broken drain.

procedure: orc-shrine
pacing: full-session
threat: {name: The tolling, shared: bell-foundry}

goals:
  - name: Silence the bell
    steps: [Find the bell, Take the clapper, Bring it out]

cues:
  2: With each stroke, rings spread across the water.
  4: The water is a finger deeper than it was.
  6: Pale faces are passing under the surface, all going the same way.

patrols:
  drowned:
    creature: drowned bargeman
    plural: drowned bargemen
    number: 1d3
    feet_per_round: 20
    initiative: -2
    attitude: hostile
    stats: &drowned AC 8, 22 hp. Boathook +3 for 1d6+1. Stands still for a round when any bell is rung.
  crabs:
    creature: giant crab
    number: 1d2
    initiative: 2
    stats: AC 15, 13 hp. Claw +3 for 1d6+1, and it holds on (DC 11 to pull free).

# The other stat lines in this file are 5e's.
stats_in:
  bx:
    drowned bargeman: AC 8 [11], HD 2, 9 hp, ML 12. Boathook for 1d8. Stands still for a round when any bell is rung.
    giant crab: AC 3 [16], HD 2, 9 hp, ML 7. Claw for 1d6, and it holds on (pull free as if forcing a door).
    ghost: AC 5 [14], HD 4, 18 hp, ML 12, half damage from plain weapons. Cold hand for 1d8. Cannot leave the pit.
  shadowdark:
    drowned bargeman: AC 8, 11 hp, level 2. Boathook +2 for 1d6. Stands still for a round when any bell is rung.
    giant crab: AC 15, 10 hp, level 2. Claw +2 for 1d6, and it holds on (Strength DC 12 to pull free).
    ghost: AC 12, 19 hp, level 4, half damage from plain weapons. Cold hand +4 for 1d8. Cannot leave the pit.

tables:
  wandering:
    roll: 1d6
    1-4: drowned
    5-6: crabs
  reaction:
    roll: 1d6
    1-2: Hungry. They go for whoever is smallest.
    3-5: They raise their claws and hold their ground.
    6: They are busy with something that floats, and pay no heed.
  flotsam:
    - A ferryman's hat.
    - A corked bottle with a wedding ring in it, worth 10 gp.
    - A kobold's boot, neatly laced.
    - A wreath, still fresh, from this morning's burial upriver.

rooms:
  - number: B1
    name: Stair foot
    known_as: Foot of the stair
    say: >-
      The last three steps are under water. Wet handprints climb the wall beside you, dozens of them,
      and none has yet reached the top. A dry ledge runs east, and a flooded passage leads north, where the sound is.
    note: Roll on `flotsam` for whoever looks in the water.
    size: 15x15
    exits:
      - {to: B2, direction: east, feet: 30}
      - {to: B3, direction: north, feet: 40, difficult: true}

  - number: B2
    name: Tuning room
    known_as: Tuning room
    say: >-
      Small bells hang in a row from a beam, each with its tongue tied up in rag. Curls of shaved bronze glitter
      on a bench. A cot has been made up in the corner, with a second, shorter one beside it that has never been slept in.
    note: >-
      Maud lived here while she made the bell. The drowned will not come in, so it is a safe place to rest.
    size: 20x15
    treasure:
      - {name: A tuned handbell, plain_sight: true, note: "Rung as an action, it stops the drowned for a round."}
      - {name: Two flasks of oil, supplies: {oil: 2}}
    exits:
      - to: B4
        direction: north
        feet: 45
        name: Low hatch
        door: secret
        dc: 13
        note: Behind the shorter cot. A crawlway comes out on the bell's scaffold.

  - number: B3
    name: Slag pool
    known_as: Flooded cellar
    say: >-
      Black water stands waist deep between banks of glassy slag. An iron chute opens in the roof, well out of reach.
      Each stroke of the bell comes through a barred gate to the east, and the whole pool flinches.
    note: Whoever comes down the chute lands in the water, unhurt. An open flame goes out unless it is held high.
    size: 30x30
    occupants:
      - creature: drowned bargeman
        plural: drowned bargemen
        number: 2
        initiative: -2
        attitude: hostile
        stats: *drowned
        note: They stand at the gate with their backs to the room, like people waiting for a shop to open.
    treasure:
      - {name: A digger's sack of bronze, dc: 11, note: Worth 30 gp. Tikka would like to know what became of its owner.}
    exits:
      - {to: B4, direction: east, feet: 30, name: Pit gate, door: stuck, dc: 15, note: Rusted into its frame.}

  - number: B4
    name: The great pit
    known_as: Casting pit
    say: >-
      A bell taller than any of you hangs from a scaffold, its lip just clear of the water. The river pours through
      a hole in the wall and shoulders it, and it swings, and speaks. One word is cast round its waist, over and over: WYSTAN.
    note: >-
      Nobody can be heard here except between strokes. The clapper hangs by a leather strap, and weighs 40 lb.
      When it is cut free, every one of the drowned lies down. If Maud has not agreed, she fights for it.
    size: 30x30
    goal: Find the bell
    occupants:
      - creature: ghost
        name: Maud Tarrant
        attitude: wary
        talk_dc: 15
        initiative: 1
        stats: AC 12, 27 hp, half damage from plain weapons. Cold hand +4 for 2d6. Cannot leave the pit.
        note: >-
          She asks each newcomer whether they passed a boy on the way. Given his whistle (3), or told gently
          whom the bell is really waking, she cuts the strap herself.
    treasure:
      - name: The clapper
        plain_sight: true
        goal: Take the clapper
        note: Silver, under the tarnish. The village will pay 200 gp, and melt it down the same night.
