name: The Orc Shrine
about: >-
  Orcs hold this level and guard a magic gem that the party needs for a ritual.
  Every hurried minute and every fight makes them likelier to come looking.
credit: The threat pool and the shrine's rules come from the article "Dungeon Exploration".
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
  - pool: d6
    hits_on: 6
    min_dice: 1
    by_count:
      1: {say: Voices carry from somewhere below., threat: +1}
      2: {say: "Boots on wet stone. A laugh, cut short.", patrol: orcs}
      3+: {say: A horn sounds in the dark. Another answers it., patrol: orcs, groups: 2}

patrols:
  orcs:
    creature: orc
    number: 1d6
    feet_away: 60
    feet_per_round: 30
    flees_at: 1/2
    extra: {from_threat: 12, number: 3}

fight: {threat_per_round: 1}

# To read out as the threat grows.
cues:
  3: The ashes in this brazier are still warm.
  6: The far-off chanting falters, then stops. Something is listening.
  9: Doors slam, one after another, each a little nearer.
  12: A drum starts up under your feet. The whole level is awake.

# Nothing here springs by itself. Tell Tenfoot when the party reaches one.
hazards:
  Covered pit:
    kind: trap
    where: Entry hall
    dc: 12
    avoid_dc: 12
    disable_dc: 10
    say: The flagstone tips, and there is nothing under it.
    note: 10 ft deep. The orcs keep to the left wall.
    threat: +1
  Swollen door: {kind: stuck-door, where: Guardroom, dc: 13}
  Shrine gate: {kind: lock, where: Shrine, dc: 15, force_dc: 20}
  Needle in the reliquary:
    kind: trap
    where: Shrine
    on: lid
    dc: 15
    avoid_dc: 13
    disable_dc: 15
    say: Something clicks inside the lid.
    note: A poisoned needle. The gem lies beneath it.
  Priest's bolt-hole:
    kind: secret-door
    where: Shrine
    dc: 15
    note: Behind the idol. It comes out near the entry hall.
