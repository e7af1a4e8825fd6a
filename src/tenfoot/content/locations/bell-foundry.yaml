name: The Bell Foundry
about: >-
  A dungeon of two small levels. The foundry at Harrow Staithe has been shut for twenty years, but a bell has begun
  to ring beneath it, and each night the river gives back one more of its dead. The village will pay for the clapper.
credit: It runs on the threat pool from the article "Dungeon Exploration". The rooms are ours.
secret: >-
  Maud Tarrant cast the bell to call her drowned son home, and was below with it when the river broke in.
  It calls everyone but him. Kobolds who came for the scrap cleared the drain, and the current set it swinging.
starts_at: 4 pm

procedure: orc-shrine   # its steps and its fight noise, with this dungeon's creatures
pacing: full-session    # for a place that is searched, not raided
threat: {name: The tolling, shared: bell-foundry}   # one alarm for both levels

goals:
  - name: Silence the bell
    steps: [Find the bell, Take the clapper, Bring it out]

cues:
  2: A bell sounds once, far below. You feel it in your teeth.
  4: Every scrap of bronze in sight is humming.
  6: The strokes are coming faster, and between them you hear wading.

patrols:
  kobolds:
    creature: kobold
    number: 1d4+1
    flees_at: 1/2
    talk_dc: 11
    initiative: 2
    stats: &kobold AC 12, 5 hp. Chisel or sling +4 for 1d4+2. Bold in a crowd, and dazzled by daylight.
    note: Bent under sacks of scrap, with wax in their ears. They shout everything.
  rats:
    creature: giant rat
    number: 1d4
    flees_at: 1/2
    initiative: 2
    stats: AC 12, 7 hp. Bite +4 for 1d4+2.
  drowned:
    creature: drowned bargeman
    plural: drowned bargemen
    feet_per_round: 20
    initiative: -2
    attitude: hostile
    stats: AC 8, 22 hp. Boathook +3 for 1d6+1. Stands still for a round when any bell is rung.

# The other stat lines in this file are 5e's.
stats_in:
  bx:
    kobold: AC 7 [12], HD 1/2, 2 hp, ML 6. Chisel or sling for 1d4. Bold in a crowd, and dazzled by daylight.
    kobold foreman: AC 7 [12], HD 2, 9 hp, ML 8. Two hammers, each for 1d4.
    giant rat: AC 7 [12], HD 1/2, 2 hp, ML 8. Bite for 1d3.
    drowned bargeman: AC 8 [11], HD 2, 9 hp, ML 12. Boathook for 1d8. Stands still for a round when any bell is rung.
  shadowdark:
    kobold: AC 12, 2 hp, level 0. Chisel or sling +1 for 1d4. Bold in a crowd, and dazzled by daylight.
    kobold foreman: AC 13, 9 hp, level 2. Two hammers, each +2 for 1d4.
    giant rat: AC 11, 4 hp, level 1. Bite +1 for 1d4.
    drowned bargeman: AC 8, 11 hp, level 2. Boathook +2 for 1d6. Stands still for a round when any bell is rung.

tables:
  wandering:
    roll: 1d6
    1-3: kobolds
    4-5: rats
    6: drowned
  reaction:
    roll: 2d6
    2-4: They attack, and make a noise about it.
    5-7: They bar the way, and want something made of metal.
    8-10: They keep their distance, and watch what the party does.
    11-12: They are more afraid of the bell than of the party, and glad of company.
  scrap:
    - A handbell with no handle. It still rings.
    - A bronze letter M, as long as a finger.
    - A ladle with a hole burnt through it.
    - A child's clay boat, fired by accident.
    - A lump of tin worth 2 gp.
    - A tuning fork that points downward when it is struck.

rooms:
  - number: 1
    name: Yard
    known_as: Foundry yard
    say: >-
      Cracked bells stand mouth down in the nettles, like a herd asleep. A track has been worn between them,
      from a gap in the fence to the foundry's great doors, which hang open to the north.
      To the east, a lean-to office still has its shutters up.
    note: The track was made by small clawed feet, dragging sacks. One line of bare, wet footprints crosses it, going in.
    size: 40x30
    light: dim
    goal: Bring it out
    exits:
      - {to: 2, direction: north, feet: 40}
      - {to: 3, direction: east, feet: 25, name: Office door, door: stuck, dc: 11}

  - number: 2
    name: Moulding floor
    known_as: Moulding floor
    say: >-
      Clay moulds as tall as a door stand about on a floor of black sand. Chains hang from a crane overhead,
      and sway a little, all together, though there is no wind. A red glow comes through an arch to the west,
      and a railed stair goes down in the north-east corner.
    note: The kobolds have strung an alarm across the sand. Roll on `scrap` for anyone who rummages.
    size: 40x40
    traps:
      - name: String of handbells
        dc: 12
        disable_dc: 8
        threat: +2
        say: A cord plucks at an ankle, and a dozen little bells fall off a beam.
        note: It does no harm. Something much larger answers from below.
    exits:
      - {to: 4, direction: west, feet: 35}
      - {to: B1, location: casting-pits, direction: down, feet: 40, note: The stair.}

  - number: 3
    name: Counting room
    known_as: Office
    say: >-
      A ledger lies open on a high desk, under a skin of dust. Beside the door, a child's height has been notched
      in the frame year by year, and the notches stop at your ribs. An iron strongbox is bolted to the floor.
    note: >-
      The ledger's last entry: "One tenor bell, no buyer. To be named for Wystan, so that he will know it is for him."
      Whoever has read this finds Maud (B4) much easier to talk to.
    size: 15x15
    treasure:
      - name: "The last wages: 90 gp"
        container: Strongbox
        plain_sight: true
        lock: {dc: 14, force_dc: 18}
        trap:
          name: Quicklime puff
          dc: 13
          avoid_dc: 12
          disable_dc: 12
          say: The lid coughs out a white cloud.
          note: 1d6 damage, and blind until the eyes are rinsed with oil.
      - name: A boy's tin whistle
        container: Strongbox
        note: Wrapped in a christening cap. Maud (B4) would give anything for it.

  - number: 4
    name: Furnace
    known_as: Furnace room
    say: >-
      A cooking fire burns in the mouth of a furnace built to melt a ton of bronze. Scrap has been sorted into heaps
      around it, by size and then by shininess. In the floor, a polished iron chute slopes away into the dark.
    note: >-
      The chute is a quick way down and too slick to climb. Roll on `scrap` for each heap that is turned over.
    size: 30x25
    light: dim
    occupants:
      - creature: kobold foreman
        plural: kobold foremen
        name: Tikka Two-Hammers
        attitude: wary
        talk_dc: 10
        initiative: 2
        stats: AC 13, 16 hp. Two hammers, each +4 for 1d4+2.
        note: >-
          She has lost three diggers below, and will not admit that clearing the drain began it.
          For the rest of the bell, once it is quiet, she offers earplugs and tells of the hatch in B2.
      - {creature: kobold, number: 3, attitude: wary, flees_at: 1/2, talk_dc: 10, initiative: 2, stats: *kobold}
    treasure:
      - {name: Four pitch torches, supplies: {torches: 4}}
      - {name: A silver ingot, dc: 13, note: Worth 50 gp. Tikka has painted it to look like lead.}
    exits:
      - {to: B3, location: casting-pits, direction: down, feet: 20, one_way: true, note: The chute.}
