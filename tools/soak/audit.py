"""Sets what the players were told, and what their channel holds, against the database."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from bot.render.text import plain
from bot.services import engagements, progress
from bot.store import battles, logs
from bot.store.database import Session
from bot.store.fleets import Ledger
from bot.store.history import History
from rules.battle import proof
from tools.soak.party import Party
from tools.soak.payloads import text_of

_RECEIPT = re.compile(r"^`(\w+)` \*\*(.+?)\*\*(?: ·|$)", re.MULTILINE)


@dataclass
class Audit:
    log: str
    """Everything that the bot printed."""
    counted: Counter[str]

    async def problems(self, session: Session, party: Party) -> list[str]:
        row = await battles.last_fought(session, party.channel.id)
        if not (row and row.aftermath):
            return ["its battle is missing or unfinished"]
        loaded = progress.load(row)
        export = (await logs.whole(session, row)).export([loaded.battle.seed])
        found = [*self._orders(party, export.log), *self._posts(party, export.log)]
        try:
            # A phase that was resolved twice, or a state that fell behind its log, would not replay.
            proof.verify(loaded.system, export)
        except proof.Mismatch as mismatch:
            found.append(str(mismatch))

        earned = sum(each.earned for each in row.aftermath.services if each.entry.fleet_id)
        causes = [engagements.cause(each.id) for each in await History(session, row.campaign_id).battles()]
        awarded = sum(deed.battles for deed in await Ledger(session, row.campaign_id).all() if deed.cause in causes)
        entered = len(causes)
        if (awarded, entered) != (earned, 1):
            found.append(f"{earned} experience was earned and {awarded} awarded, in {entered} entries")
        if loaded.battle.seed in self.log:
            found.append("its seed is in the log")
        self.counted.update({"battles": 1, "experience awarded": awarded})
        return found

    def _orders(self, party: Party, log: proof.Log) -> Iterator[str]:
        confirmed = Counter(
            (exchange.payload["member"]["user"]["id"], code, order)
            for exchange in party.exchanges
            for code, order in _RECEIPT.findall(exchange.text)
        )
        gave = [entry for entry in log if entry["kind"] == "orders" and entry["player"] in map(str, party.players)]
        stored = Counter(
            (entry["player"], code, plain(order))
            for entry in gave
            for code, line in entry["lines"].items()
            for order in line.split("; ")
        )
        if lost := confirmed - stored:
            yield f"confirmed orders are missing: {json.dumps(list(lost))}"
        sent = [each for each in party.exchanges if each.payload["type"] == 2 and each.payload["data"]["name"] == "act"]
        if len(gave) > len(sent):
            yield f"{len(sent)} orders were sent, but {len(gave)} were carried out"
        self.counted["confirmed orders"] += confirmed.total()

    def _posts(self, party: Party, log: proof.Log) -> Iterator[str]:
        due = [
            f"Round {entry['round']} · {entry['phase'].title()}" if entry["round"] else "The battle begins"
            for entry in log
            if entry["kind"] == "report" and (entry["events"] or entry["result"] or not entry["round"])
        ]
        if party.channel.mapped_reports != due:
            yield f"the reports should be {due}, but are {party.channel.mapped_reports}"
        if (endings := sum("The battle is over" in text_of(each) for each in party.channel.messages.values())) != 1:
            yield f"its end was posted {endings} times"
        self.counted["reports"] += len(due)
