name: 20
procedure: orc-shrine
pacing: full-session

rooms:
  - number: 1
    name: Grinding Floor
    say: >-
      Flour lies everywhere in undisturbed drifts, although the enormous grindstone is still warm.
    note: |-
      Three giant rats (AC 12, 7 hp) nest behind the hopper and scatter from any open flame.

      A passage leads to area 2.
    exits: [{to: 2}]
    occupants: [{creature: giant rat, number: 3, stats: "AC 12, 7 hp"}]
  - number: 2
    name: Counting Room
    say: >-
      Ledgers have swollen until their bindings burst across the overturned writing table.
    note: |-
      Treasure: A silver inkwell worth 40 gp.

      A passage leads to area 3.
    exits: [{to: 3}]
    treasure: [{name: A silver inkwell worth 40 gp}]
  - number: 3
    name: Sack Loft
    say: "Hundreds of empty sacks hang from the rafters, turning slowly without any wind."
    note: |-
      Trap: Rotten boards. DC 13 to spot, DC 11 Dexterity save or fall through to the floor below.

      A passage leads to area 4.
    exits: [{to: 4}]
  - number: 4
    name: The Wheel Pit
    say: >-
      Black water slides between the paddles, and a pale handprint marks every one of them.
    note: |-
      The drowned miller waits underneath the wheel and trades answers for bread, never for money.

      A passage leads to area 5.
    exits: [{to: 5}]
  - number: 5
    name: Cart Yard
    say: >-
      Nettles stand taller than the broken cartwheels, and something underneath them is breathing.
    note: A passage leads to area 6.
    exits: [{to: 6}]
  - number: 6
    name: Grinding Floor
    say: >-
      Flour lies everywhere in undisturbed drifts, although the enormous grindstone is still warm.
    note: |-
      Three giant rats (AC 12, 7 hp) nest behind the hopper and scatter from any open flame.

      A passage leads to area 7.
    exits: [{to: 7}]
    occupants: [{creature: giant rat, number: 3, stats: "AC 12, 7 hp"}]
  - number: 7
    name: Counting Room
    say: >-
      Ledgers have swollen until their bindings burst across the overturned writing table.
    note: |-
      Treasure: A silver inkwell worth 40 gp.

      A passage leads to area 8.
    exits: [{to: 8}]
    treasure: [{name: A silver inkwell worth 40 gp}]
  - number: 8
    name: Sack Loft
    say: "Hundreds of empty sacks hang from the rafters, turning slowly without any wind."
    note: |-
      Trap: Rotten boards. DC 13 to spot, DC 11 Dexterity save or fall through to the floor below.

      A passage leads to area 9.
    exits: [{to: 9}]
  - number: 9
    name: The Wheel Pit
    say: >-
      Black water slides between the paddles, and a pale handprint marks every one of them.
    note: |-
      The drowned miller waits underneath the wheel and trades answers for bread, never for money.

      A passage leads to area 10.
    exits: [{to: 10}]
  - number: 10
    name: Cart Yard
    say: >-
      Nettles stand taller than the broken cartwheels, and something underneath them is breathing.
    note: A passage leads to area 11.
    exits: [{to: 11}]
  - number: 11
    name: Grinding Floor
    say: >-
      Flour lies everywhere in undisturbed drifts, although the enormous grindstone is still warm.
    note: |-
      Three giant rats (AC 12, 7 hp) nest behind the hopper and scatter from any open flame.

      A passage leads to area 12.
    exits: [{to: 12}]
    occupants: [{creature: giant rat, number: 3, stats: "AC 12, 7 hp"}]
  - number: 12
    name: Counting Room
    say: >-
      Ledgers have swollen until their bindings burst across the overturned writing table.
    note: |-
      Treasure: A silver inkwell worth 40 gp.

      A passage leads to area 13.
    exits: [{to: 13}]
    treasure: [{name: A silver inkwell worth 40 gp}]
  - number: 13
    name: Sack Loft
    say: "Hundreds of empty sacks hang from the rafters, turning slowly without any wind."
    note: |-
      Trap: Rotten boards. DC 13 to spot, DC 11 Dexterity save or fall through to the floor below.

      A passage leads to area 14.
    exits: [{to: 14}]
  - number: 14
    name: The Wheel Pit
    say: >-
      Black water slides between the paddles, and a pale handprint marks every one of them.
    note: |-
      The drowned miller waits underneath the wheel and trades answers for bread, never for money.

      A passage leads to area 15.
    exits: [{to: 15}]
  - number: 15
    name: Cart Yard
    say: >-
      Nettles stand taller than the broken cartwheels, and something underneath them is breathing.
    note: A passage leads to area 16.
    exits: [{to: 16}]
  - number: 16
    name: Grinding Floor
    say: >-
      Flour lies everywhere in undisturbed drifts, although the enormous grindstone is still warm.
    note: |-
      Three giant rats (AC 12, 7 hp) nest behind the hopper and scatter from any open flame.

      A passage leads to area 17.
    exits: [{to: 17}]
    occupants: [{creature: giant rat, number: 3, stats: "AC 12, 7 hp"}]
  - number: 17
    name: Counting Room
    say: >-
      Ledgers have swollen until their bindings burst across the overturned writing table.
    note: |-
      Treasure: A silver inkwell worth 40 gp.

      A passage leads to area 18.
    exits: [{to: 18}]
    treasure: [{name: A silver inkwell worth 40 gp}]
  - number: 18
    name: Sack Loft
    say: "Hundreds of empty sacks hang from the rafters, turning slowly without any wind."
    note: |-
      Trap: Rotten boards. DC 13 to spot, DC 11 Dexterity save or fall through to the floor below.

      A passage leads to area 19.
    exits: [{to: 19}]
  - number: 19
    name: The Wheel Pit
    say: >-
      Black water slides between the paddles, and a pale handprint marks every one of them.
    note: |-
      The drowned miller waits underneath the wheel and trades answers for bread, never for money.

      A passage leads to area 20.
    exits: [{to: 20}]
  - number: 20
    name: Cart Yard
    say: >-
      Nettles stand taller than the broken cartwheels, and something underneath them is breathing.
    note: A passage leads to area 1.
    exits: [{to: 1}]

hazards:
  rotten-boards-3:
    name: Rotten boards
    dc: 13
    avoid_dc: 11
    where: 3
    note: >-
      Rotten boards. DC 13 to spot, DC 11 Dexterity save or fall through to the floor below.
  rotten-boards-8:
    name: Rotten boards
    dc: 13
    avoid_dc: 11
    where: 8
    note: >-
      Rotten boards. DC 13 to spot, DC 11 Dexterity save or fall through to the floor below.
  rotten-boards-13:
    name: Rotten boards
    dc: 13
    avoid_dc: 11
    where: 13
    note: >-
      Rotten boards. DC 13 to spot, DC 11 Dexterity save or fall through to the floor below.
  rotten-boards-18:
    name: Rotten boards
    dc: 13
    avoid_dc: 11
    where: 18
    note: >-
      Rotten boards. DC 13 to spot, DC 11 Dexterity save or fall through to the floor below.

# How the text stood, so that pasting it again keeps your edits. Leave this as it is.
pasted:
  1: mfcqi4 sipqh2 nbjsw6 nqqkwy x4fozq onamca
  2: mo4utw szatss n6vvvu n7ja46 xz5ye4 tgfttu
  3: m7qi24 sur2mm nlwzbg n5jshc xdxqzg hchvxe
  4: m6l5fm sojoqe nh25wi n72r4s xzxzac
  5: mfrqms swcmuo ndcc6q xo57cs
  6: mfcqi4 sipqh2 nbjsw6 nnvssm x4ejj4 onamca
  7: mo4utw szatss n6vvvu ndmzee x2jafm tgfttu
  8: m7qi24 sur2mm nlwzbg najsuk xr4sqy hpi36u
  9: m6l5fm sojoqe nh25wi nopmy6 xxlc6y
  10: mfrqms swcmuo n7d2nw xhnonm
  11: mfcqi4 sipqh2 nbjsw6 nczz5g x5ukaw onamca
  12: mo4utw szatss n6vvvu nbqvlg xhzg54 tgfttu
  13: m7qi24 sur2mm nlwzbg njc6ho xjsp3c hkthqe
  14: m6l5fm sojoqe nh25wi nwgsf2 xvfp7s
  15: mfrqms swcmuo nfirba xk6zp6
  16: mfcqi4 sipqh2 nbjsw6 nwcvum xz4kvg onamca
  17: mo4utw szatss n6vvvu nxqd7c xslyys tgfttu
  18: m7qi24 sur2mm nlwzbg n64fja xe7hli htwwci
  19: m6l5fm sojoqe nh25wi nrr22u x7ujma
  20: mfrqms swcmuo nxvkqk xnijv4
