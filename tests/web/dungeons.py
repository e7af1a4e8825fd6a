"""Small dungeons for the play screen. One die, with no result, keeps a walk from being disturbed."""

import base64

QUIET = "steps: [{pool: d6, hits_on: 6, min_dice: 1, by_count: {2+: {say: Boots., patrol: orcs}}}]\n"
ORCS = "patrols: {orcs: {creature: orc, number: 1d6, feet_away: 60, flees_at: 1/2, stats: 'AC 13, 15 hp'}}\n"

BARROW = f"""
name: The Barrow
{QUIET}{ORCS}
fight: {{threat_per_round: 1}}
rooms:
  - number: 1
    name: False tomb
    say: Roots hang through the roof.
    treasure: [{{name: A silver ring}}]
    exits:
      - {{to: 2, feet: 60, direction: north}}
      - {{to: 3, feet: 20, direction: east, door: stuck, dc: 1, name: Slab}}
      - {{to: 1, feet: 20, location: orc-shrine}}
  - number: 2
    name: Hall
    say: Pillars.
    exits: [{{to: 4, feet: 20, trap: {{name: Tripwire, dc: 1, disable_dc: 1}}}}]
  - number: 3
    name: Store
    treasure: [{{name: Coins, container: Chest, plain_sight: true, lock: {{dc: 1}}}}]
  - {{number: 4, name: Crawlway}}
"""

NO_EXITS = f"""
name: The Warren
{QUIET}{ORCS}
rooms: [{", ".join(f"{{number: {number}, name: Burrow {number}}}" for number in range(1, 84))}]
"""

NO_ROOMS = f"""
name: The Long Dark
about: A road under the mountain.
{QUIET}{ORCS}
fight: {{threat_per_round: 1}}
cues: {{0: Water drips.}}
hazards:
  Covered pit: {{kind: trap, dc: 12, disable_dc: 10}}
  Gate: {{kind: lock, dc: 15}}
"""

GALLERIES = "\n".join(f"  - {{number: {n}, name: The long gallery of whispers {n}}}" for n in range(1, 9))

CROSSROADS = f"""
name: The Halls of the Forgotten Tallow King
goals: [{{name: Bring back the crown of wax and tallow, steps: [Find the stair, Lift the crown, Get out]}}]
{QUIET}{ORCS}
rooms:
  - number: 12a
    name: The Great Crossroads of the Dead
    say: {"Black water drips from the vault, and something has scratched a tally into the wall. " * 6}
    note: {"Nobody has been here for years. " * 12}
    treasure: [{{name: A jewelled reliquary, plain_sight: true}}, {{name: A purse, plain_sight: true}}]
    exits: [{", ".join(f"{{to: {number}, direction: north-east, door: locked}}" for number in range(1, 9))}]
{GALLERIES}
"""


def start(server, text, **fields):
    """With the sample party, and Brann's torch lit."""
    data = base64.b64encode(text.encode()).decode()
    server.new({"origin": "upload", "name": "dungeon.yaml", "data": data}, **fields)
    server.do("light", who="Brann")
    return server
