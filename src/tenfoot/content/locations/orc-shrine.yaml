name: The Orc Shrine
about: >-
  Orcs hold this level and guard a magic gem that the party needs for a ritual.
  The longer and the louder the visit, the likelier they are to come looking.
credit: The threat pool and the shrine's rules come from the article "Dungeon Exploration". The rooms are ours.
starts_at: 9 pm
optional_map: orc-shrine

goals:
  - name: Take the gem
    steps: [Find the shrine, Lift the gem, Get out with it]

threat: {name: Orc patrols, start: 0, show: named}

steps:
  # Once the orcs are uneasy, the party has to keep quiet.
  - {group_check: stealth, dc: 10, from_threat: 6, on_failure: {threat: +1}}
  # One die for each point of threat. The number of sixes picks one row.
  # A dungeon that borrows this procedure gets only the first line of each `say`.
  - pool: d6
    hits_on: 6
    min_dice: 1
    by_count:
      1:
        threat: +1
        say:
          - Voices carry from somewhere below.
          - A gob of spit is still sliding down the wall.
          - Somewhere a whetstone stops in the middle of a stroke.
          - Two orcs are quarrelling, a long way off. A third voice ends it.
          - The draught turns, and brings woodsmoke and wet fur.
          - A gnawed rib lies on the floor. The rats have not found it yet.
          - An iron pot goes rolling over stone, and someone swears in Orcish.
          - There is a handprint on the wall, in red clay, higher than your head. It is damp.
          - Someone whistles two notes, waits, and whistles them again.
          - Grit sifts down as something heavy is dragged across a floor.
          - A hoarse voice is calling a list of names. One of them gets no answer.
          - You smell a torch that has only just been put out.
      2:
        patrol: orcs
        say:
          - Boots on wet stone. A laugh, cut short.
          - Mail clinks, in step, and it is getting louder.
          - Something sniffs the air twice, and grunts an order.
          - An axe head scrapes idly along a wall, coming this way.
      3+:
        patrol: orcs
        groups: 2
        say:
          - A horn sounds in the dark. Another answers it.
          - Axes beat on shields, and the echo comes back with too many feet in it.
          - A shout goes up, and is passed from throat to throat.

patrols:
  orcs:
    creature: orc
    number: 1d6
    feet_away: 60
    feet_per_round: 30
    flees_at: 1/2
    extra: {from_threat: 12, number: 3}
    stats: &orc AC 13, 15 hp. Axe +5 for 1d12+3, or javelin +5 for 1d6+3. Sees 60 ft in the dark.

# The other stat lines in this file are 5e's.
stats_in:
  bx:
    orc: AC 6 [13], HD 1, 4 hp, ML 6. Axe or javelin for 1d6. Sees 60 ft in the dark.
    orc guard: AC 5 [14] with shield, HD 1, 6 hp, ML 8. Axe for 1d8. Sees 60 ft in the dark.
    orc seer: AC 5 [14], HD 3, 13 hp, ML 9. Spear for 1d6. Twice a day, a curse at 30 ft (save against spells, or lose a round).
    pilgrim: AC 9 [10], HD 1/2, 2 hp, ML 6. Candlestick for 1d4. Speaks Orcish, badly.
    skeleton: AC 7 [12], HD 1, 4 hp, ML 12. Staff for 1d6.
  shadowdark:
    orc: AC 13, 5 hp, level 1. Axe +2 for 1d8, or javelin +2 for 1d4. Sees in the dark.
    orc guard: AC 15 with shield, 6 hp, level 1. Axe +2 for 1d8. Sees in the dark.
    orc seer: AC 13, 15 hp, level 3. Spear +3 for 1d6. Twice a day, a curse on someone near (Wisdom DC 12, or lose a turn).
    pilgrim: AC 10, 3 hp, level 0. Candlestick +0 for 1d4. Speaks Orcish, badly.
    skeleton: AC 13, 9 hp, level 2. Staff +1 for 1d6.

fight: {threat_per_round: 1}

# To read out as the threat grows.
cues:
  3: The ashes in this brazier are still warm.
  6: The far-off chanting falters, then stops. Something is listening.
  9: Doors slam, one after another, each a little nearer.
  12: A drum starts up under your feet. The whole level is awake.

# An exit's feet run from the middle of one room to the middle of the next.
rooms:
  - number: 1
    name: Entry stair
    known_as: Entry stair
    say: >-
      The clean air gives out at the foot of the stair, and the smell of old smoke takes over.
      Broad steps climb north, their middles worn hollow by pilgrims and caked now with mud.
      To the east is a low arch, just wide enough for two people and what they might carry between them.
    note: >-
      There are two ways to the gem. The front way is north, by the hall (2) and the locked bronze door (10).
      The back way is east, by the ossuary (7) and its secret passage (9). Every bootprint goes north.
    size: none
    goal: Get out with it
    exits:
      - {to: 2, direction: north, feet: 45}
      - {to: 7, direction: east, feet: 55}

  - number: 2
    name: Pillared hall
    known_as: Pillared hall
    say: >-
      Four pillars hold up a roof that is lost in soot. Each was carved as a woman lifting a lamp,
      and each has had her face hacked away and a red hand painted in its place.
      Your smallest sound goes round the walls and comes back to you.
      Passages leave west and east, steps go down to the south, and there is an oak door to the north.
    note: >-
      The mud runs between west and east. Axe marks on the north door stop halfway, where somebody got bored.
      A pillar hides one character. Whoever listens at the north door hears a stifled cough.
    size: 50x40
    exits:
      - {to: 3, direction: west, feet: 60}
      - to: 6
        direction: north
        feet: 45
        name: Vestry door
        door: stuck
        dc: 13
        note: Oak, swollen with damp. Pell shoves it open from inside for anyone who asks kindly in Common.
      - {to: 10, direction: east, feet: 40}

  - number: 3
    name: Guardroom
    known_as: Guardroom
    say: >-
      Three stools have been pushed back from a table made of a tomb lid. Knucklebones lie where they fell,
      and a pot of stew ticks as it cools. There is a door to the north, and another to the south,
      from behind which comes a slow, wet rasp.
    note: >-
      The watch is out on patrol, and the rasp is snoring (5). Chalked on the wall in Orcish:
      "Dagga dropped the key. Dagga gets the key. Until then KNOCK, three and one."
    size: 30x30
    exits:
      - {to: 4, direction: north, feet: 40, name: Cistern door, door: shut}
      - {to: 5, direction: south, feet: 40, name: Barracks door, door: shut}
    treasure:
      - name: Watch horn
        plain_sight: true
        note: One long blast means "all is well". Blown so, it makes the next orcs much easier to talk past.
      - {name: "The stakes: 23 sp and a gold tooth", note: Swept under a bowl.}

  - number: 4
    name: Cistern
    known_as: Cistern
    say: >-
      Water drips from the mouth of a stone fish into a round, black pool. A rope, a bent hook and one very large boot
      lie on the rim. The ripples go on a little longer than the drips can account for.
    note: >-
      The pool is knee deep, and the ripples are blind eels, which nip and do no harm. Dagga is afraid of them.
      Pilgrims threw offerings here for three hundred years.
    size: 30x25
    treasure:
      - name: Bronze key
        dc: 10
        note: Its bow is an open eye. It unlocks the sanctum door (10), and does not spring the needle.
      - {name: "Pilgrims' coins: 60 sp and 14 gp", note: Scattered in the silt.}
      - name: Sealed blue vial
        dc: 15
        note: A potion of healing, wedged in the fish's gullet.

  - number: 5
    name: Barracks
    known_as: Barracks
    say: >-
      The air is thick with sweat and tallow. Five pallets have been made from heaped altar cloths,
      their gold thread black with grease. Red-daubed cloaks hang from the fingers of a toppled statue.
    note: >-
      Searching without waking the sleepers takes the same check as hiding from them. Dagga, who has one boot, lost the sanctum key
      in the cistern (4). He will trade the knock, three and one, to anyone who promises not to tell Ushka.
    size: 40x25
    occupants:
      - {creature: orc, number: 2, name: Dagga and Murn, attitude: asleep, flees_at: 1/2, talk_dc: 11, stats: *orc}
    treasure:
      - {name: Four red-hand cloaks, plain_sight: true, note: "In poor light, they make orcs much easier to talk past."}
      - {name: Three torches and a flask of oil, supplies: {torches: 3, oil: 1}, note: Under a pallet.}
      - name: "The band's pay: 85 gp"
        container: Iron-bound box
        lock: {dc: 12, force_dc: 15}
        note: In five bags, one of them much the heaviest.

  - number: 6
    name: Vestry
    known_as: Vestry
    say: >-
      Yellow robes hang in a row, furred with mould, like a choir waiting to go on. The floor is littered
      with candle ends, and every one has tooth marks in it. It is the first place down here that does not smell of orc.
    note: >-
      The orcs gave up on this door, so with it shut this is a safe place to rest.
      Pell wants food, and then to be walked to the stair. For either he tells one thing, and for both, all three:
      the bronze door's lock bites; the priests reached the altar from the ossuary, by the skull with no jaw;
      and the gem sings when it is lifted, so be ready to run.
    size: 35x20
    occupants:
      - creature: pilgrim
        name: Pell Arrowby
        attitude: friendly
        talk_dc: 8
        stats: AC 10, 4 hp. Candlestick +1 for 1d4. Speaks Orcish, badly.
        note: >-
          Hiding among the robes, nine days now. He says that he came to pray. He came for the gem,
          and will try for it again if he is left alone with it.
    treasure:
      - {name: Six votive candles and a jar of lamp oil, supplies: {oil: 1}, note: On a shelf too high for Pell.}
      - name: Lampwarden's stole
        dc: 13
        note: Cloth of gold, worth 50 gp, in the lining of the last robe. The dead in the ossuary (7) let its wearer be.

  - number: 7
    name: Ossuary
    known_as: Ossuary
    say: >-
      Skulls line the walls from floor to roof, each with a dab of yellow wax on its brow. Four stone coffins stand
      in a row, and beyond them a shelf has given way and spilled a drift of bones. Nothing here has been smashed or painted.
      A door leads north, and a low arch west.
    note: >-
      The orcs fear this room, and dug the pit beyond the north door to keep its dead in.
      A flame leans towards the east wall. The dead wake only if the last coffin is opened.
    size: 40x25
    exits:
      - {to: 10, direction: north, feet: 45, name: Ossuary door, door: shut}
      - to: 9
        direction: east
        feet: 45
        name: Ossuary panel
        door: secret
        dc: 15
        note: The skull with no jaw turns like a handle. Anyone whom Pell has told finds it with no roll.
    treasure:
      - name: Silver lamp of the first warden
        container: Last coffin
        note: Worth 120 gp. It has never been lit, and is warm.
        trap:
          name: Wardens' ward
          dc: 13
          disable_dc: 13
          on_search: safe
          creature: skeleton
          number: 3
          say: Three coffin lids slide back together.
          stats: AC 13, 13 hp. Staff +4 for 1d6+2.
          note: A thread of yellow wax joins the four lids. The skeletons do not leave the room.

  - number: 8
    name: Sanctum
    known_as: Sanctum
    say: >-
      At the far end of a long vault, a stone woman holds out her cupped hands over an altar. In them lies a gem
      as big as a hen's egg, the colour of honey, and its light swells and sinks like a sleeper's breath.
      She is the only statue down here that still has her face. Bowls of meat have been set out at her feet.
    note: >-
      Ushka believes that the gem is an egg, and that what hatches will lead her people. Her guards watch the bronze
      door: whoever comes by the altar panel is behind them, and 15 ft from the gem.
    size: 1750 sq ft
    light: dim
    goal: Find the shrine
    occupants:
      - creature: orc seer
        name: Ushka Red-Hand
        attitude: wary
        talk_dc: 15
        initiative: 1
        stats: AC 14, 32 hp. Spear +5 for 1d8+3. Twice a day, a curse at 30 ft (Wisdom DC 12, or lose a turn).
        note: >-
          She talks first, in good Common. She would part with the gem for the warden's lamp (7), which she dares not fetch,
          or to anyone who convinces her that the ritual will hatch it. Then she means to come along.
      - creature: orc guard
        number: 3
        attitude: wary
        talk_dc: 15
        flees_at: 1/2
        stats: AC 15 with shield, 15 hp. Axe +5 for 1d8+3. Sees 60 ft in the dark.
        note: They do as Ushka says, and open the door to the right knock. One always stays between strangers and the altar.
    treasure:
      - name: The gem
        plain_sight: true
        goal: Lift the gem
        threat: +3
        note: Lifted, it sings one high note that carries through the whole hill.
      - {name: "Tribute: 140 gp and a jet comb", note: Heaped behind the meat bowls. The comb is worth 25 gp.}

  - number: 9
    name: Secret passage
    known_as: Narrow passage
    say: >-
      The walls brush both your shoulders, and the dust lies as smooth as felt. At the height of a hand,
      a stripe of stone has been polished by people feeling their way. Somewhere close, a low voice is singing a lullaby in Orcish.
    note: >-
      The priests' way to the altar, which no orc has found. The singer is Ushka (8). It ends at a blank slab,
      and a search finds the catch. One character can hold the passage against any number.
    size: 5x60
    exits:
      - {to: 7, direction: south}
      - to: 8
        direction: north
        feet: 50
        name: Altar panel
        door: secret
        dc: 10
        note: A slab beside the altar, on a silent pivot. The catch is at ankle height.

  - number: 10
    name: Bronze porch
    known_as: Bronze porch
    say: >-
      The passage meets another. To the north stands a door of green bronze, cast as one great closed eye,
      with a keyhole where the tear would be. One patch of it has been knocked bright. To the south,
      the way runs on between bare walls to a plain wooden door.
    note: >-
      The guards (8) open to three knocks and then one, and expect an orc. Any other knock puts them on their guard.
      No bootprints go south.
    size: 10x20
    exits:
      - to: 8
        direction: north
        feet: 30
        name: Sanctum door
        door: locked
        dc: 15
        force_dc: 20
        note: The key is in the cistern (4). From inside, a latch opens it safely.
        trap:
          name: Needle trap
          dc: 15
          avoid_dc: 13
          disable_dc: 15
          say: The bronze eyelid flicks open, and a needle darts from the lock.
          note: 1 damage, and poisoned for an hour.
      - to: 7
        direction: south
        trap:
          name: Covered pit
          dc: 12
          avoid_dc: 12
          disable_dc: 10
          threat: +1
          say: The flagstone tips, and there is nothing under it.
          note: 10 ft deep, for 1d6 damage. A ledge along each wall is safe.
