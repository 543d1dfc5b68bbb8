"""What a mission adds to the map."""

from collections import defaultdict
from collections.abc import Iterator

from rules.battle.mission import Objective
from rules.battle.scene import Feature
from rules.battle.view import AnyView
from rules.geometry import hexes, plane
from rules.tabletop.ground import EDGES, Hexes


def mission_features(view: AnyView) -> Iterator[Feature]:
    """Areas and exits. One that several sides want is drawn once, in no side's colour."""
    wanted: dict[Objective, list[str]] = defaultdict(list)
    for goal in view.mission.objectives:
        if goal.at or goal.edge:
            wanted[goal.but(side="A", score=1, ships=())].append(goal.side)
    ground = view.sight.ground
    for goal, sides in wanted.items():
        side = sides[0] if len({*sides}) == 1 else ""
        kind = "Hold" if goal.type == "hold" else "Haven" if goal.at else "Exit"
        name = f"{kind} for {side}" if side else kind
        if goal.edge:
            yield Feature(name, ground.edge_line(goal.edge), side, "exit", EDGES[goal.edge])
        elif goal.at and isinstance(ground, Hexes):
            yield Feature(name, hexes.outline(goal.at, int(goal.radius)), side)
        elif goal.at:
            yield Feature(name, tuple(map(plane.on_map, plane.sector(goal.at, 0, 360, goal.radius))), side)


def marked_ships(view: AnyView) -> set[str]:
    """Those that an objective names, so far as the reader has made them out."""
    goals = filter(view.progress.singles_out, view.mission.objectives)
    return {ship.code for goal in goals for ship in view.ships_in(goal)}
