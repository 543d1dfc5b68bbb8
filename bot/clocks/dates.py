"""Reads a day to come."""

import re
from datetime import date, datetime, time, timedelta

from rules.refusal import Refusal, quoted

_HOW = "Write it like July 1, Friday or year-month-day, or give a length such as 10 days."


def read_day(typed: str, today: date) -> datetime:
    """A local time, which is midnight unless one is given. With no year, it is the next such day."""
    from dateutil import parser

    text = re.sub(r"^((until|till|on|next|this|the) )+", "", " ".join(typed[:100].lower().split()))
    midnight = datetime.combine(today, time())
    if text in ("today", "tomorrow"):
        return midnight + timedelta(days=1) if text == "tomorrow" else midnight
    if (weekday := parser.parserinfo().weekday(text)) is not None:
        return midnight + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1)

    def coming(month: int = 1, dayfirst: bool = False) -> datetime | None:
        """`month` stands in if none was typed."""
        found = None
        for year in today.year, today.year + 1:
            try:
                found = parser.parse(text, default=datetime(year, month, 1), dayfirst=dayfirst, ignoretz=True)
            except (ValueError, ArithmeticError):
                continue  # 29 February may come in the other year.
            if found >= midnight:
                break
        return found

    # Nobody writes year-day-month, and a month in words leaves no doubt.
    in_figures = bool(re.match("[0-9]{1,2}[-/. ]+[0-9]", text))
    day = coming(dayfirst=in_figures)
    if day is None:
        raise Refusal(f"{quoted(typed)} cannot be read as a day. {_HOW}")
    if day != coming(month=3, dayfirst=in_figures):
        raise Refusal(f"{quoted(typed)} does not say which month. {_HOW}")
    other = coming()
    if other and other != day:
        raise Refusal(f"{quoted(typed)} could be {day.day} {day:%B} or {other.day} {other:%B}. {_HOW}")
    return day
