"""A war's map as one reader knows it, with alt text that says what it shows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from bot.render import war_words as words
from bot.render.message import File
from bot.render.pictures.war.map import draw_chronicle, draw_war
from bot.render.pictures.war.theatre import Force, Place, Score, Theatre, Voyage
from bot.render.text import ALT_TEXT, clip
from rules.names import counted
from rules.war.state import Letter, Stage
from rules.war.view import FactionView, PublicView, Size

_DRAWN_SIZES = {Size.SMALL: 1, Size.MEDIUM: 3, Size.LARGE: 4}


def map_file(view: PublicView) -> File:
    shown = theatre(view)
    return File("war.png", draw_war(shown), _described(shown))


def chronicle_file(view: PublicView) -> File:
    turns = [theatre(_after(view, turn)) for turn in range(len(view.history) + 1)]
    return File("war.gif", draw_chronicle(turns), _described(turns[-1], "The war, turn by turn."))


def theatre(view: PublicView) -> Theatre:
    """The battles that it marks are this turn's or, while orders are given, the last turn's."""
    clashes = view.clashes if view.stage is Stage.BATTLES or not view.history else view.history[-1].clashes
    fought_at = {clash.world for clash in clashes if not clash.is_walkover}
    blockaded = {view.factions[each].home for each in view.blockaded}
    places = tuple(
        Place(
            name=world.name,
            at=world.at,
            value=world.value,
            holder=view.holders.get(world.id),
            is_home=world.id in view.map.homes,
            is_blockaded=world.id in blockaded,
            has_battle=world.id in fought_at,
            forces=tuple(_forces(view, world.id)) if isinstance(view, FactionView) else (),
        )
        for world in view.map.worlds
    )
    return Theatre(
        caption=words.moment(view),
        at_sea=view.map.at_sea,
        places=places,
        lanes=tuple((view.map.name(start), view.map.name(end)) for start, end in view.map.lanes),
        scores=tuple(Score(each, words.short_name(view, each), score) for each, score in view.scores.items()),
        voyages=tuple(_voyages(view)) if isinstance(view, FactionView) else (),
        battles_are_past=any(clash.turn < view.turn for clash in clashes),
    )


def _after(view: PublicView, turns: int) -> PublicView:
    """As everyone saw it once so many turns had ended."""
    homes: Mapping[int, Letter] = {faction.home: letter for letter, faction in view.factions.items()}
    history = view.history[:turns]
    stage = Stage.ORDERS if history else Stage.MUSTER
    return replace(view, stage=stage, turn=turns, history=history, holders=history[-1].holders if history else homes)


def _forces(view: FactionView, world: int) -> Iterator[Force]:
    if own := view.ships_at(world):
        yield Force(view.faction.letter, len(own), _heaviest(Size.of(ship, view.budget) for ship in own))
    yield from (
        Force(each.faction, each.count, _heaviest(each.sizes)) for each in view.sightings if each.world == world
    )


def _heaviest(sizes: Iterable[Size]) -> int:
    return max(_DRAWN_SIZES[size] for size in sizes)


def _voyages(view: FactionView) -> Iterator[Voyage]:
    for force in view.forces:
        if force.to is not None:
            yield Voyage(view.faction.letter, view.map.name(force.world), view.map.name(force.to), len(force.ships))


def _described(shown: Theatre, opening: str = "Map of the war.") -> str:
    """Lanes come last, since they are the first thing to do without."""
    names = {score.side: score.name for score in shown.scores}
    parts = [f"{opening} {shown.caption}, with each place's value."]
    for side, name in [*names.items(), (None, "Nobody")]:
        if held := [_place(place) for place in shown.places if place.holder == side]:
            parts.append(f"{name} holds {', '.join(held)}.")
    forces = ((place, force) for place in shown.places for force in place.forces)
    parts += _list("Ships", [f"{names[force.side]} {force.ships} at {place.name}" for place, force in forces])
    parts += _list("Moves", [f"{counted(each.ships, 'ship')} {each.start} to {each.end}" for each in shown.voyages])
    battles = "Last turn's battles" if shown.battles_are_past else "Battles"
    parts += _list(battles, [place.name for place in shown.places if place.has_battle])
    onward = {start: [end for other, end in shown.lanes if other == start] for start, _ in shown.lanes}
    parts += _list("Lanes", [f"{start} to {', '.join(ends)}" for start, ends in onward.items()])
    return clip(" ".join(parts), ALT_TEXT)


def _place(place: Place) -> str:
    note = " (home, blockaded)" if place.is_blockaded else " (home)" if place.is_home else ""
    return f"{place.name} {place.value}{note}"


def _list(title: str, items: Sequence[str]) -> list[str]:
    return [f"{title}: {'; '.join(items)}."] if items else []
