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
    lines += [_joined(f"{each.look} {each.name} {_outline(each.outline)}", each.side) for each in shown.features]
    if plan := shown.plan:
        targets = plan.targets and f"targets {' '.join(plan.targets)}"
        lines.append(
            _joined(f"plan of {plan.code}", _outline(plan.room), targets, plan.nearest and f"near {plan.nearest}")
        )
        lines += [_joined(f"band {band.range} {_outline(band.outline)}", band.name) for band in plan.bands]
        lines += [f"room of {room.code} {_outline(room.outline)}" for room in plan.enemy_rooms]
    return lines


def _marker(marker):
    return _joined(
        f"{marker.hull} {marker.size} {marker.code or marker.side} {_point(marker.at)}",
        _heading(marker.heading),
        marker.drift and f"drift {_point(marker.drift)}",
        marker.health != 1 and f"health {number(marker.health)}",
        marker.count != 1 and f"count {marker.count}",
        marker.wreck and "wreck",
        marker.track and f"track {_outline(marker.track)}",
        marker.hit and f"hit {' '.join(marker.hit)}",
        marker.course and f"course {_outline(marker.course)} {_heading(marker.final_heading)}".strip(),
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
