"""A phone is offered only the ways out that its character knows of."""

from tests.web.players.games import CRYPT, crypt


def ways(table, who="Odo"):
    return table.players.get("/api/player/ways", params={"who": who}).json()


def test_a_secret_door_a_lock_and_a_name_change_nothing_until_they_are_found(table):
    crypt(table)
    with_secrets = ways(table)
    plain = CRYPT.replace("      - {to: 4, direction: south, door: secret, dc: 30}\n", "")
    crypt(table, text=plain.replace("door: locked, dc: 15, name: Vault gate", "door: shut"))
    assert with_secrets == ways(table) == ["The door north", "The way east"]


def test_in_the_dark_they_know_only_the_way_back(table):
    crypt(table)
    table.do("set-safe", safe=True)
    table.do("turn", to="3", moves=4)
    table.do("tend-light", action="douse", who="Isa")
    assert ways(table) == ["Back the way we came"]
    crypt(table, lit=False)
    assert ways(table) == []


def test_like_ways_are_told_apart(table):
    crypt(table, text=CRYPT.replace("direction: east", "direction: north, door: shut"))
    assert ways(table) == ["The door north", "The door north (2)"]


def test_a_way_that_they_do_not_know_is_refused_alike_whether_or_not_it_is_there(table):
    crypt(table)
    answers = [
        table.players.post("/api/player/proposals", json={"who": "Odo", "to": to})
        for to in ("The door south", "The door west", "4", "Treasury")
    ]
    assert {each.status_code for each in answers} == {400}
    assert len({each.text for each in answers}) == 1
    assert not table.state().get("proposals")


def test_on_a_map_a_door_beyond_the_light_is_not_offered(table):
    table.new(map=True, names="Odo")
    assert ways(table) == []
    table.do("set-supply", supply="torches", count=1)
    table.do("light", who="Odo")
    assert ways(table)
