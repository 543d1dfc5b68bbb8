"""What a report teaches a newcomer. Each person gets each lesson once, with the first report that it is of use in."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from rules.battle.board import Phase
from rules.battle.events import Event
from rules.battle.record import Report
from rules.battle.view import BattleStatus

# In characters. The opening report has no fighting to tell of, so it has room for more.
ROOM, OPENING_ROOM = 200, 280


@dataclass(frozen=True)
class Lesson:
    id: str
    """It is stored, so it must not change."""
    text: str
    is_markdown: bool = True
    """A system's own lessons are plain, as all its text is."""


_BUTTONS = Lesson(
    "buttons",
    "First battle? Give your **Orders** in secret, then press **Ready**. Play goes on once all have. `/help` has more.",
)
_BARS = Lesson(
    "bars",
    "A bar is what a ship has left, and 15 → 11 is before and after. **Dice** shows how each shot was worked out, "
    "and **Ships** has every ship's sheet.",
)
_MAP = Lesson(
    "map",
    "A1 is side A's first ship, and (2, 5) is a place, by the numbers on the map's edges. **Map** shows you your "
    "own plans, which no other side sees.",
)
_COMING_BACK = Lesson(
    "coming back",
    "Miss the deadline, and the autopilot orders for you. After time away, `/status` tells what you missed, and "
    "`/profile` lists the battles that wait for you.",
)
_TYPING = Lesson(
    "typing",
    "You can type orders too, with `/move` and `/fire`. Give both now, and `/ready` can take the whole round in one "
    "visit.",
)


def lessons_for(seen: BattleStatus, told: Report[Event], known: Collection[str]) -> Sequence[Lesson]:
    """For a report that asks for orders, as many as it has room for. `known` are those that every player has had."""
    room = ROOM if told.round else OPENING_ROOM
    chosen = []
    for lesson in _of_use(seen, told):
        if lesson.id not in known and lesson.text and len(lesson.text) <= room:
            chosen.append(lesson)
            room -= len(lesson.text)
    return chosen


def _of_use(seen: BattleStatus, told: Report[Event]) -> Iterator[Lesson]:
    """The most pressing first."""
    view, own = seen.view, seen.view.system.lessons

    def of_the_system(topic: str, text: str) -> Lesson:
        return Lesson(f"{view.system.id} {topic}", text, is_markdown=False)

    yield _BUTTONS
    yield of_the_system(view.phase, own.move if view.phase is Phase.MOVE else own.fire)
    if any(blow.amount for event in told.events for blow in event.blows()):
        yield _BARS
        yield of_the_system("damage", own.damage)
    if told.round:
        yield _MAP
    if view.round > 1 and seen.due_at:
        yield _COMING_BACK
    if view.round > 1 and view.phase is Phase.MOVE and not view.is_table_pace:
        yield _TYPING
