"""Reports, sheets and scenes as lines of text that come out alike on every machine."""

import hashlib
import json

from rules.battle.sheet import Grid


def number(value, places=2):
    """Maths libraries differ in the last bit, so the nudge keeps a value such as 0.125 off the rounding's edge."""
    return f"{round(value + 1.234e-9, places) + 0.0:.10g}"


def digest(value):
    steady = json.loads(json.dumps(value), parse_float=lambda text: number(float(text), 6))
    return hashlib.sha256(json.dumps(steady, sort_keys=True).encode()).hexdigest()[:8]


def noted(text, note):
    return f"{text}  [{note}]" if note else text


def report(told):
    lines = [f"Round {told.round}, {told.phase}, {len(told.dice)} dice"]
    for line in (event.line() for event in told.events):
        lines.append(noted(f"{'!' if line.headline else '-'} {line.text}", " · ".join(line.dice.splitlines())))
    if told.result:
        lines.append(f"Winner: {told.result.winner or 'nobody'}. {told.result.reason}")
    return lines


def summary(ship, shown):
    return _joined(f"{ship.code} {ship.name}".strip(), ship.fate, shown.place, _gauges(shown.gauges), shown.figures)


def sheet(shown):
    lines = [_joined(shown.design, shown.crew, shown.build), *shown.situation, *shown.notes]
    for block in shown.blocks:
        lines.append(str(block))
        if isinstance(block, Grid):
            lines += ["".join(cell.letter.lower() if cell.lost else cell.letter for cell in row) for row in block.rows]
    return [line for line in lines if line]


def scene(shown):
    ground = shown.ground
    if hasattr(ground, "radius"):
        lines = [f"{'sea' if ground.sea else 'space'} of hexes, radius {ground.radius}"]
    else:
        lines = [f"plane in {ground.unit}, grid {number(ground.grid)}, edge {_outline(ground.edge)}"]
    lines += map(_marker, shown.markers)
    for track in sorted(shown.tracks, key=lambda track: track.planned):
        kind = "plan" if track.planned else "track"
        lines.append(_joined(f"{kind} {track.side} {_outline(track.points)}", _heading(track.heading)))
    for shot in shown.shots:
        lines.append(f"{'hit' if shot.hit else 'miss'} {shot.side} {_outline([shot.source, shot.target])}")
    for zone in shown.zones:
        lines.append(_joined(f"zone {zone.side} {_outline(zone.outline)}", zone.label, zone.framed and "framed"))
    return lines + [f"planet {each.label} {_point(each.at)}, radius {number(each.radius)}" for each in shown.planets]


def _marker(marker):
    return _joined(
        f"{marker.kind} {marker.code or marker.side} {_point(marker.at)}",
        _heading(marker.heading),
        marker.drift and f"drift {_point(marker.drift)}",
        marker.health != 1 and f"health {number(marker.health)}",
        marker.count != 1 and f"count {marker.count}",
        marker.wreck and "wreck",
    )


def _gauges(gauges):
    return ", ".join(f"{gauge.name} {gauge.left}/{gauge.full}" for gauge in gauges)


def _heading(heading):
    return "" if heading is None else f"heading {number(heading)}"


def _point(point):
    return f"({number(point[0])} {number(point[1])})"


def _outline(points):
    spelled = list(map(_point, points))
    if len(spelled) <= 4:
        return "".join(spelled)
    return f"{spelled[0]}…{spelled[-1]} {len(spelled)} points #{digest(spelled)}"


def _joined(*parts):
    return ", ".join(part for part in parts if part)
