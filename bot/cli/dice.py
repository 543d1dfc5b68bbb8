"""`quarterdeck roll` and `quarterdeck odds`. The odds are imported only when wanted, so that a roll starts fast."""

from bot.cli.output import Output
from rules.dice import rolling, source, text
from rules.dice.parsing import parse


def roll_dice(expression: str, seed: int | None) -> Output:
    rolled = rolling.roll(expression, source.SystemDice() if seed is None else source.SeededDice(seed))
    lines = [text.show(rolled, markdown=False)]
    value: dict[str, object] = {"total": rolled.total, "dice": rolled.dice}
    against = rolled.notation.against
    if against is not None:
        from rules.dice import expression_odds, odds_text

        margins = [outcome.total - against for outcome in rolled.outcomes]
        successes = [margin >= 0 for margin in margins]
        value["margin"], value["success"] = (margins, successes) if rolled.notation.repeats else (*margins, *successes)
        found = expression_odds.odds_beside_roll(expression)
        value["chance"] = found.chance_from(against) if found else None
        if found:
            lines.append(odds_text.success(found, against))
    return Output("\n".join(lines), value)


def dice_odds(expression: str) -> Output:
    from rules.dice import expression_odds, odds_text

    found, against = expression_odds.odds_of(expression), parse(expression).against
    value = {"mean": found.mean, "distribution": dict(found.chances), "caveat": found.caveat}
    if against is not None:
        value["chance"] = found.chance_from(against)
    return Output(f"{expression_odds.reading_of(expression)}\n{odds_text.table(found, against)}", value)
