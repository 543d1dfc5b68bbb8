"""Makes up the commands of a new playthrough: mostly the expert's orders, with odd ones and a GM's among them."""

from random import Random

from tests.playthroughs import phrases
from tests.playthroughs.adapter import Refusal
from tests.playthroughs.transcript import Transcript, spelled

LONGEST = 23_000
"""Characters after which the round is played out, and the rest is fought on standing orders and told briefly."""


def record(opening):
    return _Director(opening).play()


class _Director:
    def __init__(self, opening):
        self.transcript, self.random = Transcript(), Random(opening)
        self.run = self.transcript.run
        self.run(opening)
        self.game = self.transcript.game
        system = opening.split()[2].partition("/")[0]
        self.phrases = [*phrases.SHARED, *phrases.BY_SYSTEM[system]]
        self.tries_every_phrase = "/fleet | table" in opening
        self.runs_out_of_time = "/fleet | swift | {}" in opening
        self.given = set()

    def play(self):
        game = self.game
        self.run("public status")
        fewest_rounds = 1 if len(game.ships("gm")) > 30 else 3
        for round in range(1, 100):
            if game.is_over or (round > fewest_rounds and len(self.transcript.text) > LONGEST):
                break
            self._open_round(round)
            while game.round <= round and not game.is_over:
                self._take_turn(game.waiting[0])
        if not game.is_over:
            self._finish()
        for command in ("public status", "gm damage", "gm digests"):
            self.run(command)
        return self.transcript.text

    def _open_round(self, round):
        players = [player for player in self.game.players if self.game.own_ships(player)]
        player = players[round % len(players)]
        self.run(f"{player} digests")
        if round % 4 == 0:
            self.run("public digests")
        if round in (1, 4):
            self._plan(player)
        count = len(self.phrases) if self.tries_every_phrase and round == 3 else 2
        for phrase in self.random.sample(self.phrases, count):
            self.run(f"{player} tries {self._ship(player)}: {self._filled(player, phrase)}")
        if round == 2:
            self._umpire(player)
        if round == 3:
            self._look_around(player)

    def _plan(self, player):
        self.run(f"{player} plans {self.random.choice(['expert', 'expert', 'charge', 'suggest'])}")

    def _finish(self):
        game = self.game
        order = "evade; hold fire" if self.runs_out_of_time else "close nearest; fire best"
        if not self.runs_out_of_time and self.random.random() < 0.2:
            self.run(f"{game.waiting[0]} surrenders")
        self.run(f"gm finishes {order}")

    def _look_around(self, player):
        code, foe = self._ship(player), self._foe(player)
        for command in (f"sheet {code}", f"sheet {foe}", f"offers {code}", f"map {code}", "hesitates"):
            self.run(f"{player} {command}")
        for figure, value in self.game.figures(code).items():
            others = [value, value, self.game.figures(foe).get(figure, "1"), "0", "1", "none", "yes", "1, 1"]
            self.run(f"gm probes {code} | {figure} | {self.random.choice(others)}")
        self.run(f"{player} pastes {code}: close {foe} | all: fire best | Z9: hold")
        self.run(f"{player} previews {code}")

    def _umpire(self, player):
        code = self._ship(player)
        self.run(f"gm figures {code}")
        figures = self.game.figures(code)
        for figure in self.random.sample(list(figures), 2):
            value = figures[figure]
            self.run(f"gm edits {code} | {figure} | {max(1, int(value) - 1) if value.isdigit() else '?'}")
        if self.random.random() < 0.3:
            self.run("gm undoes")
        elif self.random.random() < 0.3:
            self.run("gm places 3, 2")

    def _take_turn(self, player):
        game, random, stop = self.game, self.random, self.game.wait()
        if random.random() < 0.06:
            self._plan(player)
        if lines := self._orders(player):
            self.run(f"{player} {'stands' if random.random() < 0.05 else 'orders'} {' | '.join(spelled(lines))}")
        if not game.is_over and game.wait() == stop and random.random() < 0.15:
            self._aim(player)
        if not game.is_over and game.wait() == stop:
            self.run(f"{player} ready round" if random.random() < 0.03 else f"{player} ready")

    def _orders(self, player):
        """At table pace a ship is often ordered only when its turn comes."""
        game, random = self.game, self.random
        lines = game.plan(player, "expert")
        if game.turn in lines and random.random() < 0.9:
            lines = {game.turn: lines[game.turn]}
        for code in game.own_ships(player) if not game.turn else list(lines):
            luck = random.random()
            if luck < 0.2 and (choices := [text for text, _ in game.choices(player, code) if not _leaves(text)]):
                lines[code] = random.choice(choices)
            elif luck < 0.35 and (phrase := self._legal_phrase(player, code)):
                lines[code] = phrase
        new = {code: line for code, line in lines.items() if (game.round, code, line) not in self.given}
        self.given |= {(game.round, code, line) for code, line in new.items()}
        return new

    def _legal_phrase(self, player, code):
        for phrase in self.random.sample(self.phrases, 8):
            line = self._filled(player, phrase)
            try:
                self.game.give(player, {code: line}, keep=False)
            except Refusal:
                continue
            return line
        return None

    def _aim(self, player):
        """Twice, since the second may add to the first or replace it."""
        code, stop = self._ship(player), self.game.wait()
        for _ in range(2):
            if not self.game.is_over and self.game.wait() == stop and (targets := self.game.targets(player, code)):
                weapon = self.random.choice(["-", *(text for text, _ in self.game.weapons(player, code))])
                target, _ = self.random.choice(targets)
                self.run(f"{player} aims {code} | {target} | {weapon} | {self.random.randrange(3)}")

    def _filled(self, player, phrase):
        return phrase.format(foe=self._foe(player), other=self._foe(player), friend=self._ship(player))

    def _ship(self, player):
        return self.random.choice(self.game.own_ships(player))

    def _foe(self, player):
        return self.random.choice(self.game.enemies(player) or ["Z9"])


def _leaves(order):
    """Offered so often that battles would end before much had happened. The phrases still have them."""
    return order in ("flee", "jump")
