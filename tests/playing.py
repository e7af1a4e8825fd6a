"""Helpers for playing a game in a test: a table to sit at, and random commands of every kind."""

import random
from functools import cache

import msgspec

from tenfoot import Character, Do, Expedition, Goal, Hazard, March, Meeting, Party, Refused, load_location
from tenfoot import commands as c
from tenfoot.files import read_location
from tenfoot.model.house_rules import AS_WRITTEN, LEVERS, LightSource
from tenfoot.rules.play import Play

bundled = cache(load_location)

WREN = Character(
    "Wren",
    speed=25,
    skills={"stealth": 7, "perception": 3, "dexterity": 3, "thieves_tools": 7},
    expertise=("stealth",),
)
BRANN = Character("Brann", skills={"strength": 3, "perception": 1})
ODO = Character("Odo", skills={"stealth": -1, "perception": 5, "deception": 2})
ISA = Character("Isa", skills={"stealth": 2})
FOUR = (WREN, BRANN, ODO, ISA)
"""The party of the reference values: Stealth +7 with Expertise, +0, -1 and +2."""


@cache
def place(yaml="", name="Test Halls"):
    """A location from the lines of its file. With none, nothing ever happens there."""
    return read_location(f"name: {name}\n{yaml}".encode())


def start(location=None, characters=FOUR, path=None, *, dice="table", seed=1, supplies=None, **options):
    """A new game, on real dice unless told. `location` is a location, or a bundled one's name."""
    location = bundled(location) if isinstance(location, str) else location or place()
    party = Party(tuple(characters), {"torches": 6, "oil": 2} if supplies is None else supplies)
    return Expedition.new(location, party, path, dice=dice, seed=seed, **options)


def play(game, *commands):
    """Carry the commands out, and return the DM's view."""
    for command in commands:
        game.do(command)
    return game.status()


def restart(game):
    game.close()
    return Expedition.open(game.save.path)


def faces(*shown):
    return c.Answer(faces=shown)


def hits(count):
    return c.Answer(hits=count)


def totals(**by_name):
    return c.Answer(totals=by_name)


def task(who, name, target="", **details):
    """A turn in which one task is done."""
    return c.Turn(do=(Do(who, name, target, **details),))


def logged(game, kind):
    return [entry for entry in game.events() if isinstance(entry.event, kind)]


def happened(game, kind):
    return [entry.event for entry in logged(game, kind)]


def log_text(game, player=False):
    return "\n".join(line.text for line in game.log(player))


def modes(game):
    """How each character who owes a d20 rolls it."""
    return {roller.name: roller.mode for roller in game.status().pending.rollers}


def sight(view):
    return {character.name: character.light for character in view.characters}


def players_data(game):
    """All that players get, as text, less the id that tells two games apart."""
    view = msgspec.structs.replace(game.player_status(), id="")
    return msgspec.json.format(msgspec.json.encode([view, game.log(player=True)])).decode()


def refusal(game, command):
    """The words that refuse a command, which must leave the game as it was."""
    before = game.revision, game.game
    try:
        game.do(command)
    except Refused as error:
        assert (game.revision, game.game) == before
        return str(error)
    raise AssertionError(f"{command} was not refused")


class RandomPlayer:
    """Seeded commands for a game as it stands. Most make sense, and some have a bad name or number."""

    def __init__(self, seed, mistakes=0.04):
        self.random = random.Random(seed)
        self.mistakes = mistakes
        self.makers = self._makers()

    def command(self, game):
        self.game = game.game
        if self.game.pending and self.maybe(0.7):
            return self.answer()
        if self.game.state.fight and self.maybe(0.4):
            return self.makers[self.one(c.FightRound, c.FightRound, c.FightDown, c.FightEnd)]()
        if game.save.next_label() and self.maybe():
            return c.Redo()
        if game.save.head.retry and self.maybe(0.15):
            return c.Reroll()
        if self.maybe(0.35):
            return self.makers[self.one(c.Turn, c.Turn, c.Turn, c.Turn, c.Threat, c.Continue)]()
        return self.makers[self.one(*self.makers)]()

    def one(self, *options):
        return self.random.choice(options)

    def maybe(self, chance=0.5):
        return self.random.random() < chance

    def some(self, make, chance=0.3):
        """None, one or several."""
        return (make(), *self.some(make, chance)) if self.maybe(chance) else ()

    def number(self, low, high):
        if self.maybe(self.mistakes):
            return self.one(-1, 0, high + 1, 1000, 10**30)
        return self.random.randint(low, high)

    def word(self, *options):
        if not options or self.maybe(self.mistakes):
            return self.one("nobody", "", " ", "-", "all", "DM", "<b>{0}</b>", "x" * 300)
        return self.one(str, str, str.upper)(self.one(*options))

    def who(self):
        return self.word(*self.game.state.members)

    def anyone(self):
        return "all" if self.maybe(0.2) else self.who()

    def group(self):
        return self.word("", *self.game.state.groups)

    def hazard_name(self):
        return self.word(*self.layout.hazards, *self.game.site.made_up)

    @property
    def layout(self):
        return Play(self.game.setting, self.game.state).layout

    def place_name(self):
        if not (layout := self.layout).rooms:
            return self.word("Hall", "Shrine", "Guardroom", "Entry hall", "Pump room")
        others = [*layout.doors, *(stairs.key for stairs in layout.stairs), *self.game.state.groups]
        return self.word(*layout.rooms) if self.maybe(0.7) else self.word(*others)

    def patrol(self):
        return self.one(None, None, self.number(1, 3), *(patrol.id for patrol in self.game.site.patrols))

    def notation(self):
        return self.word("1d6", "2d6 x 10", "d%", "4d6kh3", "1d4! - 2", "3", "1 + 2")

    def skill(self):
        return self.word("stealth", "perception", "Thieves' Tools", "initiative")

    def seconds(self):
        return self.one(6, 30, 60, 90, 600, 3600, self.number(1, 4000))

    def level(self):
        return self.one("dark", "dim", "bright")

    def character(self):
        name = self.word("Wren", "Brann", "Tam", "Ulf", "Vey")
        return Character(
            name, speed=self.number(5, 40), darkvision=self.one(0, 60), expertise=self.some(self.skill)
        )

    def hazard(self):
        return Hazard(
            self.word(*(f"Thing {number}" for number in range(12))),
            self.one("trap", "trap", "ambush", "secret-door", "lock", "stuck-door", "landmark", "unseen"),
            dc=self.one(None, self.number(5, 20)),
            where=self.one("", "", "", self.place_name(), self.hazard_name()),
            on=self.one("path", "path", "door", "lid"),
            on_search=self.one("dexterity", "springs", "safe"),
            threat=self.number(0, 2),
            creature=self.one("", "", "orc", "ghoul"),
            number=self.notation(),
        )

    def location(self):
        return bundled(self.one("orc-shrine", "rising-water", "underclock", "tension-pool", "overland-trek"))

    def order(self):
        name = self.word(*AS_WRITTEN.tasks, "light-torch", "light-hooded", "search-room", "pick-lock", "pray")
        targets = (self.hazard_name(), self.place_name(), self.who())
        return Do(
            self.anyone(),
            name,
            self.one(*targets) if self.maybe(0.3) else "",
            area=self.number(50, 900)
            if name in ("search-room", "check-for-traps") and self.maybe()
            else None,
            seconds=self.seconds() if self.maybe(0.2) else None,
        )

    def march(self):
        far = self.one(
            {},
            {},
            {"gait": self.one("free", "cautious")},
            {"moves": self.number(0, 10)},
            {"feet": self.number(0, 200) / 3},
            {"run": True},
        )
        meet = self.some(lambda: Meeting(self.hazard_name(), self.one(None, 5)), 0.25 if far else 0.01)
        to = self.place_name() if self.maybe(0.6 if self.layout.rooms else 0.3) else ""
        return {**far, "difficult": self.maybe(0.1), "meet": meet, "to": to}

    def turn(self):
        return c.Turn(
            **self.march(),
            groups={name: March(**self.march()) for name in [*self.game.state.groups][1:] if self.maybe()},
            scout=self.some(self.who),
            watch=self.some(self.who, 0.15),
            do=self.some(self.order, 0.4),
            actions=self.number(0, 10) if self.maybe(0.1) else 0,
            reckless=self.maybe(0.1),
            then_threat=self.maybe(0.3),
        )

    def answer(self):
        pending = self.game.pending
        if pending is None or self.maybe(0.3):
            return c.Answer(auto=True)
        question, owing = pending.asked.question, self.word(*pending.asked.owed)
        match type(question).__name__:
            case "PoolRoll" if self.maybe():
                return hits(self.number(0, min(3, question.dice)))
            case "PoolRoll":
                return faces(*(self.random.randint(1, question.sides) for _ in range(question.dice)))
            case "CheckRoll":
                return self.one(
                    c.Answer(totals={owing: self.number(1, 25)}),
                    c.Answer(totals={name: self.number(1, 25) for name in pending.asked.owed}),
                    c.Answer(faces=(self.number(1, 20),), who=owing),
                    c.Answer(auto=True, who=owing),
                )
            case "Ruling":
                return c.Answer(word=self.word(*question.options))
        return faces(*(self.number(1, 6) for _ in range(self.one(1, 1, 2))))

    def patch(self):
        return self.one(
            {"warn_at": self.number(0, 600)},
            {"garrison": self.one(None, self.number(0, 8))},
            {"lock_retries": False},
            {"free_actions": self.number(0, 2), "max_actions": self.number(0, 10)},
            {"movement": {self.word("free_moves", "max_moves", "cautious_moves"): self.number(0, 10)}},
            {"cooling": {"in_safe_place": self.seconds()}},
            {"lights": {self.word("torch", "candle"): {"bright": 5, "dim": 10, "lasts": self.seconds()}}},
            {"tasks": {self.word("listen", "pick-lock", "douse", "pray"): {"seconds": self.seconds()}}},
            {self.word("dim", "movement"): self.one(None, 3, "much", [])},
        )

    def _makers(self):
        one, maybe, number, word, who = self.one, self.maybe, self.number, self.word, self.who

        def either(value):
            return one(None, value)

        tendings = (
            "douse",
            "relight",
            "refill",
            "lower-hood",
            "raise-hood",
            "give",
            "drop",
            "pick-up",
            "remove",
        )
        return {
            c.Threat: c.Threat,
            c.Turn: self.turn,
            c.Continue: lambda: c.Continue(number(1, 12) if maybe(0.9) else None, maybe(0.3)),
            c.Travel: lambda: c.Travel(
                one("", "", self.place_name()), word("", "slow", "fast"), scout=self.some(who)
            ),
            c.Camp: lambda: c.Camp(either(self.some(self.anyone, 0.6)), maybe(0.3)),
            c.Skip: lambda: c.Skip(self.seconds()),
            c.StopTask: lambda: c.StopTask(self.anyone(), maybe()),
            c.Answer: self.answer,
            c.Check: lambda: c.Check(
                self.skill(),
                (self.anyone(), *self.some(who)),
                either(number(5, 20)),
                group=maybe(),
                by=one(None, "sight", "ear", "touch"),
                advantage=maybe(0.2),
                disadvantage=maybe(0.2),
                secret=maybe(0.2),
            ),
            c.Roll: lambda: c.Roll(self.notation(), one("", who()), public=maybe()),
            c.SetDice: lambda: c.SetDice(one("auto", "table"), one("DM", self.anyone())),
            c.SetThreat: lambda: c.SetThreat(
                either(number(0, 14)), number(-2, 2), reason=word("", "a shout")
            ),
            c.SetSafe: lambda: c.SetSafe(maybe(0.3)),
            c.SetShow: lambda: c.SetShow(one("named", "unexplained", "hidden")),
            c.SetPaths: lambda: c.SetPaths(number(1, 8)),
            c.SetTime: lambda: c.SetTime(number(0, 86399)),
            c.SetRules: lambda: c.SetRules(self.patch(), maybe(0.3)),
            c.SetLever: lambda: c.SetLever(word(*LEVERS), maybe(0.7)),
            c.Note: lambda: c.Note(word("A draught."), maybe()),
            c.AddGoal: lambda: c.AddGoal(Goal(word("Escape", "Loot"), self.some(lambda: word("Step"), 0.6))),
            c.ChangeGoal: lambda: c.ChangeGoal(
                one("advance", "back", "complete", "remove"), word("", "Loot")
            ),
            c.Light: lambda: c.Light(
                who(),
                word("torch", "hooded", "bullseye"),
                either(self.seconds()),
                endless=maybe(0.1),
                from_stock=maybe(),
                source=LightSource(number(0, 20), 20, either(600)) if maybe(0.1) else None,
            ),
            c.TendLight: lambda: c.TendLight(one(*tendings), one("", who()), word("", "", "torch"), who()),
            c.SetLightTime: lambda: c.SetLightTime(one(None, 0, self.seconds()), one("", who())),
            c.SetSight: lambda: c.SetSight(self.anyone(), either(self.level())),
            c.SetPlaceLight: lambda: c.SetPlaceLight(self.level()),
            c.SetTorchTime: lambda: c.SetTorchTime(one("exact", "vague", "hidden")),
            c.SetSupply: lambda: c.SetSupply(word("torch", "oil", "rope"), number(0, 5)),
            c.Timer: lambda: c.Timer(word("Bless", "Haste"), self.seconds(), maybe(0.2)),
            c.Alarm: lambda: c.Alarm(word("Gong"), **{one("after", "at", "time_of_day"): self.seconds()}),
            c.EndTimer: lambda: c.EndTimer(word("Bless", "Haste", "Gong")),
            c.AddHazard: lambda: c.AddHazard(self.hazard(), one(0, number(0, 80)), self.group()),
            c.MeetHazard: lambda: c.MeetHazard(
                self.hazard_name(), self.group(), one(None, "cautious", "hurried", "running")
            ),
            c.SetHazard: lambda: c.SetHazard(
                self.hazard_name(), one(None, "set", "jammed", "wrecked", "sprung", "open"), either(maybe())
            ),
            c.AddPatrol: lambda: c.AddPatrol(
                word("", "", "rat"), either(self.notation()), either(number(0, 90))
            ),
            c.ChangePatrol: lambda: c.ChangePatrol(
                one("all", self.patrol()),
                held=either(maybe()),
                seen=either(maybe()),
                feet=one(None, 0, number(0, 90)),
                count=either(number(0, 6)),
                fleeing=either(maybe(0.2)),
            ),
            c.DismissPatrol: lambda: c.DismissPatrol(one("all", self.patrol()), maybe(0.2)),
            c.Talk: lambda: c.Talk(self.patrol(), one("", who()), convinced=either(maybe())),
            c.Hide: lambda: c.Hide(self.patrol(), either(number(5, 20)), self.group()),
            c.FightStart: lambda: c.FightStart(self.patrol(), maybe(0.2)),
            c.FightRound: lambda: c.FightRound(maybe(), number(0, 1), self.some(self.order, 0.2)),
            c.FightDown: lambda: c.FightDown(number(1, 2)),
            c.SetInitiative: lambda: c.SetInitiative(one("DM", who()), number(1, 25)),
            c.FightEnd: lambda: c.FightEnd(maybe(), one(None, True, False)),
            c.Join: lambda: c.Join(self.character(), self.group()),
            c.Leave: lambda: c.Leave(who()),
            c.EditCharacter: lambda: c.EditCharacter(who(), self.character()),
            c.ReviseParty: lambda: c.ReviseParty(Party((self.character(), self.character()))),
            c.MarchingOrder: lambda: c.MarchingOrder(self.some(who, 0.6)),
            c.LeaveOut: lambda: c.LeaveOut(self.anyone(), maybe()),
            c.Split: lambda: c.Split((who(), *self.some(who)), word("", "Scouts", "Party")),
            c.Rejoin: lambda: c.Rejoin(self.group()),
            c.Enter: lambda: c.Enter(self.location() if maybe(0.3) else word(*self.game.setting.locations)),
            c.Revise: lambda: c.Revise(
                msgspec.structs.replace(
                    self.game.location, **one({}, {"hazards": {}}, {"light": self.level()})
                )
            ),
            c.Away: lambda: c.Away(self.seconds() * one(1, 100)),
            c.Restock: lambda: c.Restock(maybe(0.2)),
            c.RollTable: lambda: c.RollTable(word(*self.game.location.tables)),
            c.Take: lambda: c.Take(word("", "", "", "ring", "chest"), self.group()),
            c.SetTreasure: lambda: c.SetTreasure(
                word("all", "ring", "chest"), maybe(0.8), one("", self.place_name())
            ),
            c.ChangeHaul: lambda: c.ChangeHaul(word("Silver ring", "Rope"), maybe()),
            c.ShowRoom: lambda: c.ShowRoom(one("", self.place_name())),
            c.WriteRoom: lambda: c.WriteRoom(
                self.place_name(), either(word("Den")), say=either(word("Dust."))
            ),
            c.PlaceGroup: lambda: c.PlaceGroup(self.place_name(), self.group()),
            c.SetDoor: lambda: c.SetDoor(
                word(*self.layout.doors), *(one(None, None, maybe()) for _ in range(4))
            ),
            c.Undo: c.Undo,
            c.Redo: c.Redo,
            c.Reroll: c.Reroll,
        }


def play_at_random(game, seed, count):
    """Try so many random commands, and return those that were not refused."""
    player, done = RandomPlayer(seed), []
    for _ in range(count):
        command = player.command(game)
        try:
            game.do(command)
        except Refused:
            continue
        done.append(command)
    return done
