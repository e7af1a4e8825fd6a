"""The shrine's procedure in a location with no rooms, whose places are only words."""

from tests.playing import place

SHRINE = place(
    """
procedure: orc-shrine
goals: [{name: Take the gem, steps: [Find the shrine, Lift the gem, Get out with it]}]
hazards:
  Covered pit: {where: Entry hall, dc: 12, avoid_dc: 12, disable_dc: 10, threat: +1}
  Swollen door: {kind: stuck-door, where: Guardroom, dc: 13}
  Shrine gate: {kind: lock, where: Shrine, dc: 15, force_dc: 20}
  Needle in the reliquary: {where: Shrine, on: lid, dc: 15, avoid_dc: 13, disable_dc: 15}
  Priest's bolt-hole: {kind: secret-door, where: Shrine, dc: 15}
"""
)
