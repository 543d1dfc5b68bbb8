"""What lies between the ground and the ships: zones, tracks, drift and shots."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from bot.render.pictures.canvas import Canvas
from bot.render.pictures.plane import bearing, between, edges, placed, step
from bot.render.pictures.style import NIGHT, SIDE_COLOURS, WHITE, mix
from bot.render.pictures.view import View
from rules.battle.scene import Marker, Point, Shot, Track, Zone

ARROWHEAD = [(0, 0), (-1, 0.5), (-0.75, 0), (-1, -0.5)]
CHEVRON = [(-0.8, 0.5), (0, 0), (-0.8, -0.5)]
BURST = [step((0, 0), 22.5 * k, 0.42 if k % 2 else 1) for k in range(16)]
DASH = 22


def draw_zone(canvas: Canvas, view: View, zone: Zone) -> None:
    outline, colour = [view.pixel(point) for point in zone.outline], SIDE_COLOURS[zone.side]
    for edge in edges(outline):
        if part := view.frame.grown(16).clip(*edge):
            canvas.line(part, (*colour, 34), 9)
            canvas.line(part, mix(colour, NIGHT, 0.35), 2.5)


def draw_tracks(canvas: Canvas, view: View, tracks: Sequence[Track], radius: float) -> None:
    for track in sorted(tracks, key=lambda track: track.planned):
        _draw_track(canvas, view, track, max(3.5, radius / 5), _strength(len(tracks)))


def _draw_track(canvas: Canvas, view: View, track: Track, width: float, strength: float) -> None:
    points = [view.pixel(point) for point in track.points]
    legs = [(start, end) for start, end in pairwise(points) if start != end]
    if not legs:
        return
    colour = SIDE_COLOURS[track.side]
    if track.planned:
        for leg in legs:
            if part := view.frame.clip(*leg):
                dashes = max(1, round(math.dist(*part) / DASH))
                for k in range(dashes):
                    canvas.line([between(*part, (k + t) / dashes) for t in (0.2, 0.8)], colour, width)
        if track.heading is None:  # Otherwise a ghost marks the end.
            heading = bearing(*legs[-1])
            canvas.polygon(placed(ARROWHEAD, step(points[-1], heading, 2 * width), 5 * width, heading), colour)
    else:
        colour = mix(NIGHT, colour, 0.15 + 0.4 * strength)
        canvas.line(points, colour, width)
        for point in points[1:]:
            canvas.dot(point, 0.9 * width, colour)
        canvas.dot(points[0], 1.7 * width, colour)
        canvas.dot(points[0], 0.9 * width, NIGHT)


def draw_drifts(canvas: Canvas, view: View, markers: Sequence[Marker]) -> None:
    """Dotted arrows, to tell them from the dashes of a plan and the solid line of a shot."""
    drifts = [(m.side, m.at, m.drift) for m in markers if not m.wreck and m.drift and m.drift != m.at]
    for side, at, drift in drifts:
        start = view.pixel(at)
        end = step(start, bearing(at, drift), math.dist(at, drift) * view.scale)
        if part := view.frame.clip(start, end):
            colour = mix(NIGHT, mix(SIDE_COLOURS[side], WHITE, 0.35), _strength(len(drifts)))
            heading = bearing(start, end)
            for distance in range(20, round(math.dist(*part)), 13):
                canvas.dot(step(part[1], heading, -distance), 2.5, colour)
            if part[1] == end or math.dist(part[1], end) < 1:
                canvas.polygon(placed(ARROWHEAD, end, 18, heading), colour)


def draw_shots(canvas: Canvas, view: View, shots: Iterable[Shot], radius: float) -> None:
    """One line for each firer and target: a beam ending in a burst if anything hit, or else a thin arrow."""
    fired = dict.fromkeys(shots)
    salvos = [shot for shot in fired if shot.hit or replace(shot, hit=True) not in fired]
    salvos = [shot for shot in salvos if view.frame.clip(view.pixel(shot.source), view.pixel(shot.target))]
    strength = _strength(len(salvos))
    size = max(10, 0.55 * radius)
    bursts = []
    for shot in sorted(salvos, key=lambda shot: shot.hit):
        source, target = view.pixel(shot.source), view.pixel(shot.target)
        heading, colour = bearing(source, target), SIDE_COLOURS[shot.side]
        # Keeping to the left parts two ships' fire at each other, and clears a nose that points along it.
        end = step(target, heading + 142, radius + 0.9 * size)
        start = step(source, heading + 90, 0.8 * radius)
        if shot.hit:
            half = 0.34 * size * strength
            beam = [start, step(end, heading + 90, half), step(end, heading - 90, half)]
            canvas.polygon(beam, (*colour, round(255 * strength)))
            canvas.line([start, end], (*colour, round(255 * strength)), 1.5)
            bursts.append((end, colour))
        else:
            canvas.line([start, end], (*colour, round(210 * strength)), 1 + 2 * strength)
            canvas.line(placed(CHEVRON, end, size, heading), (*colour, round(255 * strength)), 2 + 2 * strength)
    for at, colour in bursts:
        canvas.polygon(placed(BURST, at, size), colour)
        canvas.polygon(placed(BURST, at, 0.55 * size), WHITE)


def _strength(lines: int) -> float:
    """The more lines there are, the fainter each is, so that the ships stay on top."""
    return max(0.35, min(1, 3.2 / math.sqrt(lines or 1)))


def draw_focus(canvas: Canvas, at: Point, radius: float) -> None:
    """Brackets round the ship that the picture is about."""
    for turn in range(0, 360, 90):
        canvas.line(placed([(1.4, 0.9), (1.4, 1.4), (0.9, 1.4)], at, radius, turn), WHITE, 4)
