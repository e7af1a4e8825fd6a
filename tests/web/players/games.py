"""Games for the players' screen to show."""

import base64

SMALL_PHONE, TVS = (360, 640), [(1280, 720), (1920, 1080)]

NAMES = ["Wren", "Brann", "Odo", "Isa", "Thessaly Moonwhisper", "Grub", "Bartholomew", "Kestrel"]
TIMERS = ["Detect magic", "Pass without trace", "Comprehend languages", "The portcullis falls"]
SENTENCE = "Black water drips from the vault, and something has scratched a tally into the north wall. "

CRYPT = """
name: The Crypt of the Tallow King
goals: [{name: Bring back the crown of wax, steps: [Find the stair, Lift the crown, Get out]}]
threat: {name: The restless dead, start: 7, show: named}
steps: [{pool: d6, hits_on: 6, min_dice: 1, by_count: {1+: {say: Wax creaks somewhere behind you.}}}]
cues: {3: "The far-off chanting falters, then stops. Something is listening at the other side of the wall."}
rooms:
  1:
    name: Ambush hall
    known_as: the dripping hall
    say: "%s"
    treasure: [a silver candlestick, a purse of 40 gp]
    exits:
      - {to: 2, direction: north, door: locked, dc: 15, name: Vault gate}
      - {to: 3, direction: east}
      - {to: 4, direction: south, door: secret, dc: 30}
  2: {name: Treasury}
  3: {name: Ghoul den, known_as: the bone room, say: Bones.}
  4: {name: Bolt-hole}
"""


def crypt(server, say=SENTENCE * 3, text=CRYPT, lit=True):
    data = base64.b64encode((text % say.strip()).encode()).decode()
    server.new({"origin": "upload", "name": "crypt.yaml", "data": data}, names="Odo, Isa")
    server.do("set-supply", supply="torches", count=1)
    if lit:
        server.do("light", who="Isa")


def crowd(server):
    """Eight characters, five lights of which one is dying, four timers, and six who scout or watch."""
    for name in NAMES[4:]:
        server.do("join", character={"name": name})
    server.do("set-supply", supply="torches", count=9)
    for light in server.state()["lights"]:
        server.do("tend-light", action="remove", who=light["holder"])
    for name, minutes in zip(NAMES[3:], (50, 40, 30, 20, 4), strict=True):
        server.do("light", who=name, seconds_left=60 * minutes)
    for minutes, name in enumerate(TIMERS, 8):
        server.do("timer", name=name, seconds=60 * minutes)
    server.do("turn", moves=0, scout=NAMES[:2], watch=NAMES[4:])
    server.do("set-threat", to=12)
    server.do("threat")
