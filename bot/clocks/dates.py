"""Reads a day, to come or gone by."""

import re
from datetime import date, datetime, time, timedelta

from rules.refusal import Refusal, quoted

_NEAR = {"yesterday": -1, "today": 0, "tomorrow": 1}
_HOW = "Write it like July 1, Friday or year-month-day"


def read_day(typed: str, today: date, *, past: bool = False) -> datetime:
    """A local time, which is midnight unless one is given. With no year, it is the next such day, or the latest."""
    from dateutil import parser

    text = re.sub(r"^((until|till|on|next|last|this|the) )+", "", " ".join(typed[:100].lower().split()))
    how = f"{_HOW}." if past else f"{_HOW}, or give a length such as 10 days."
    midnight = datetime.combine(today, time())
    if text in _NEAR:
        return midnight + timedelta(days=_NEAR[text])
    weekday = parser.parserinfo().weekday(text)
    if weekday is not None:
        latest = midnight - timedelta(days=(today.weekday() - weekday) % 7)
        return latest if past else latest + timedelta(days=7)

    def nearest(month: int = 1, dayfirst: bool = False) -> datetime | None:
        """`month` stands in if none was typed."""
        found = None
        for year in today.year, today.year + (-1 if past else 1):
            try:
                found = parser.parse(text, default=datetime(year, month, 1), dayfirst=dayfirst, ignoretz=True)
            except (ValueError, ArithmeticError):
                continue  # 29 February may come in the other year.
            # Someone who has given no time zone may be a day ahead.
            fits = found < midnight + timedelta(days=2) if past else found >= midnight
            if fits:
                break
        return found

    # Nobody writes year-day-month, and a month in words leaves no doubt.
    in_figures = bool(re.match("[0-9]{1,2}[-/. ]+[0-9]", text))
    day = nearest(dayfirst=in_figures)
    if day is None:
        raise Refusal(f"{quoted(typed)} cannot be read as a day. {how}")
    if day != nearest(month=3, dayfirst=in_figures):
        raise Refusal(f"{quoted(typed)} does not say which month. {how}")
    other = nearest()
    if other and other != day:
        raise Refusal(f"{quoted(typed)} could be {day.day} {day:%B} or {other.day} {other:%B}. {how}")
    return day
