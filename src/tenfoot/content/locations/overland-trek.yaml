name: Overland Trek
about: >-
  Three days over the moor to the orc shrine, an hour at a time. Raiders cast about for the party's trail
  every four hours. A fast pace leaves more of one, and a slow pace covers it.
credit: The paces and the forced march are 5e's. The pool is that of the article "Dungeon Exploration". The moor is ours.
starts_at: 7 am
words: {round: hour, patrol: band}

goals:
  - name: Cross the moor
    steps: [Ford the river, Pass the standing stones, Reach the watchtower, Find the shrine's door]

threat: {name: Raiders on the trail, start: 4}

steps:
  - pool: d6
    every: 4
    min_dice: 1
    by_count:
      1:
        threat: +1
        say:
          - A thread of smoke rises behind the last ridge.
          - Something puts up the grouse, a long way back.
          - Hoofprints cross the way, and water is still seeping into them.
          - A horn sounds once, so far off that it might be a cow.
          - The wind brings a smell of wet horse, and takes it away again.
      # A band that has found them calls off the hunt.
      2+:
        patrol: raiders
        set_threat: 4
        say:
          - Harness jingles, and a pony snorts. They are coming straight on.
          - A dog gives tongue, and someone shouts it quiet.
          - Hooves drum on the turf, more than one set.
  - {at: end, pace: slow, every: 12, threat: -1, note: They cover their tracks.}

patrols:
  raiders:
    creature: raider
    number: 2d4
    feet_away: 0
    feet_per_round: 3 miles
    flees_at: 1/2
    extra: {from_threat: 12, number: 3}
    stats: AC 12, 11 hp. Spear +3 for 1d6+1. Mounted on a hill pony.
    note: They pull up 2d6 x 20 ft off. They would sooner take a toll than a wound, and they fear the orcs.

stats_in:
  bx: {raider: "AC 7 [12], HD 1, 4 hp, ML 8. Spear for 1d6. Mounted on a hill pony."}
  shadowdark: {raider: "AC 12, 4 hp, level 1. Spear +1 for 1d6. Mounted on a hill pony."}

fight: {threat_at_end: +2}

rooms:
  - number: 1
    name: The Last Lantern
    known_as: The Last Lantern
    say: >-
      The inn stands where the fields give up. North of its wall there is only heather, and one road going into it.
      The landlady has left a sack on the mounting block, and has not come out to say goodbye.
    note: Take the sack, and the party eats from it at each dawn. It is 60 miles to the shrine, or 72 by the causeway.
    size: none
    treasure: {name: A sack of oatcake and hard cheese, plain_sight: true, supplies: {rations: 20}}
    exits: [{to: 2, miles: 15, terrain: road, direction: north}]

  - number: 2
    name: Drovers' ford
    known_as: The ford
    say: >-
      The road walks into a brown river and does not come out on the other side.
      A rope has been strung from bank to bank, and someone has tied a child's shoe to the middle of it.
    note: The water is waist deep, and the rope is sound. The shoe is a warning that raiders watch the crossing.
    size: none
    goal: Ford the river
    exits: [{to: 3, miles: 21, terrain: moor, direction: north}]

  - number: 3
    name: The Nine Sisters
    known_as: The standing stones
    say: >-
      Eight stones lean together on a rise, with a socket where the ninth was. Each bears a red hand, at the height of a tall man's reach.
      Ahead, a broken tower shows across a flat of bright green moss. An old causeway goes the long way round.
    note: >-
      The moss is 9 miles of bog, which takes six hours at a normal pace. The causeway is 21 miles, and takes seven,
      but passes the peat cutter (4), who knows the shrine's back way.
    size: none
    goal: Pass the standing stones
    exits:
      - {to: 5, miles: 9, terrain: bog, direction: north}
      - {to: 4, miles: 9, terrain: causeway, direction: east}

  - number: 4
    name: Peat cutter's hut
    known_as: A turf hut
    say: Smoke leaks from every side of a hut made of the ground that it stands on. A spade is stuck upright by the door.
    note: For news or a meal, she says that the shrine's priests went in by the bone room, and never by the bronze door.
    size: 10x10
    occupants: [{creature: peat cutter, name: Old Maud, attitude: friendly}]
    exits: [{to: 5, miles: 12, terrain: causeway, direction: north-west}]

  - number: 5
    name: Broken watchtower
    known_as: The watchtower
    say: >-
      Half a tower stands on the first of the hills, with its stair winding up to nothing.
      From the top step you can see a notch in the skyline, and the smoke that hangs in it.
    note: The last garrison left in a hurry, and hid what they could not carry under the hearth.
    goal: Reach the watchtower
    treasure: {name: A bundle of pitch torches, supplies: {torches: 3}}
    exits: [{to: 6, miles: 15, terrain: hills, direction: north}]

  - number: 6
    name: The shrine's door
    known_as: A door in the hill
    say: >-
      The notch ends at a wall of dressed stone, with a doorway in it and steps going down.
      The turf all round has been trodden to mud. Nobody is on guard.
    note: It is dark inside. Have them light up before they go in.
    size: none
    goal: Find the shrine's door
    exits: [{to: 1, location: orc-shrine, direction: down}]
