"""Reads design files. Boxes are written out, and every figure follows from them."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Annotated

from pydantic import AliasChoices, Field, field_validator

from rules.battle.shipyard import BadDesign, Fields
from rules.documents import read_document
from rules.fields import Name, Whole
from rules.frozen import Frozen
from rules.names import key, listed
from rules.refusal import quoted
from rules.systems.slag import formulas
from rules.systems.slag.arithmetic import TECH_LEVELS
from rules.systems.slag.boxes import NAMES, lay_out, read_code
from rules.systems.slag.design import LARGEST_SIZE, MOST_BOXES_A_HALF, ShipClass, figures

_BOX = re.compile(r"([*\[]?)([a-z][a-z0-9]*?)(\+?)\]?(?:[x×*]([1-9][0-9]?))?", re.IGNORECASE)


class _Written(Frozen):
    name: Name
    size: Annotated[Whole, Field(ge=0, le=LARGEST_SIZE)]
    fore: tuple[str, ...]
    aft: tuple[str, ...]
    tech: Annotated[str, Field(max_length=40)] = "medium"
    pods: Annotated[Whole, Field(ge=0)] = 0
    unmanned: bool = False
    ai: bool = False
    traveller: bool = False
    as_printed: bool = False

    # Any of these that is given must agree with the boxes.
    sig: Whole | None = None
    dm: Whole | None = None
    cost: float | None = None
    sensors: Whole | None = None
    scout: Whole | None = None
    thrust: float | None = None
    armour: Whole | None = Field(None, validation_alias=AliasChoices("armour", "armor"))

    @field_validator("tech")
    @classmethod
    def _known_tech(cls, tech: str) -> str:
        level = key(re.sub("[-_]", " ", tech))
        if level not in TECH_LEVELS:
            raise ValueError(f"{quoted(tech)} is not a tech level. Choose {listed(TECH_LEVELS, 'or')}.")
        return level

    @field_validator("fore", "aft", mode="before")
    @classmethod
    def _as_boxes(cls, written: object) -> tuple[str, ...]:
        return read_half(written)


def read_half(written: object) -> tuple[str, ...]:
    if isinstance(written, list) and all(isinstance(each, str) for each in written):
        written = " ".join(written)
    if not (isinstance(written, str) and "".join(written.split()).isprintable()):
        raise ValueError('Give box codes in quotes, such as "H *B AM×2".')
    boxes: list[str] = []
    tidy = re.sub(r" ?([x×]) ?(?=[0-9])", r"\1", " ".join(written.lower().replace(",", " ").split()))
    for word in tidy.replace("[ ", "[").replace(" ]", "]").split():
        boxes += _read_boxes(word)
        if len(boxes) > MOST_BOXES_A_HALF:
            raise ValueError(f"Even the largest ship has only {MOST_BOXES_A_HALF} boxes in a half. Take some out.")
    if not boxes:
        raise ValueError('It is empty. Give box codes, such as "H *B AM×2".')
    return tuple(boxes)


def _read_boxes(word: str) -> list[str]:
    found = _BOX.fullmatch(word)
    if not found or not (code := read_code(found[2])):
        raise ValueError(f"{quoted(word.upper())} is not a box. The codes are Ld, Gs, Ps, {listed(sorted(NAMES))}.")
    core = found[1] or lay_out((code,), ())[0].spinal
    return [f"{'*' if core else ''}{code}{found[3]}"] * int(found[4] or 1)


def read_design(fields: Fields) -> ShipClass:
    written = _Written.model_validate(fields)
    design = _build(written)
    if not design.as_printed:
        problems = list(formulas.problems(design))
    elif _is_stock(design):
        problems = []
    else:
        problems = ["as_printed: this is only for the stock ships, unchanged. Take it out, and meet the formulas."]
    if problems := problems or list(_disagreements(written, design)):
        raise BadDesign(problems)
    return design


def check_stored(design: ShipClass) -> None:
    """Raises unless reading a file could have given this design."""
    if _is_stock(design):
        return
    tech = dict(enumerate(TECH_LEVELS)).get(design.tech, "unknown")
    fields = design.model_dump(mode="json", exclude={"scout", "extra_sig"}) | {"tech": tech}
    if read_design(fields) != design:
        raise BadDesign(["its figures do not follow from its boxes."])


@cache
def stock_classes() -> Mapping[str, ShipClass]:
    """By name. A scenario fills hangars from these."""
    folder = files("data") / "slag" / "designs"
    documents = (read_document(file.read_bytes(), file.name) for file in folder.iterdir())
    written = (_Written.model_validate({f: v for f, v in each.items() if f != "system"}) for each in documents)
    return {design.name: design for design in sorted(map(_build, written), key=lambda design: design.name)}


def _is_stock(design: ShipClass) -> bool:
    return any(design.but(name=stock.name) == stock for stock in stock_classes().values())


def _build(written: _Written) -> ShipClass:
    design = ShipClass(
        tech=TECH_LEVELS.index(written.tech),
        **written.model_dump(include={*ShipClass.model_fields} - {"tech", "scout"}),
    )
    design = design.but(fore=_with_strengths(design, design.fore), aft=_with_strengths(design, design.aft))
    if not written.as_printed:
        return design
    return design.but(scout=written.scout, extra_sig=0 if written.sig is None else written.sig - _sig(design))


def _with_strengths(design: ShipClass, half: tuple[str, ...]) -> tuple[str, ...]:
    """A beam may be written without its number."""

    def filled(found: re.Match[str]) -> str:
        strength = formulas.beam_strength(found[0], design.size, formulas.has_spare_power(design))
        return f"{found[1]}{max(0, strength or 0)}{found[2]}"

    return tuple(re.sub("([LGP])([ds])", filled, box) for box in half)


def _sig(design: ShipClass) -> int:
    return design.size - figures(design).has["EC"] + design.extra_sig


def _disagreements(written: _Written, design: ShipClass) -> Iterator[str]:
    built = figures(design, traveller=design.traveller, mixed=any(box.high_tech for box in design.boxes))
    derived = {"sig": _sig(design), "cost": round(design.cost, 2)}
    derived |= {field: getattr(built, field) for field in ("dm", "sensors", "scout", "thrust", "armour")}
    for field, figure in derived.items():
        given = getattr(written, field)
        if given not in (None, figure):
            actual = "none" if figure is None else f"{figure:g}"
            yield f"{field}: {given:g} is given, but the boxes make it {actual}. Correct it, or leave it out."
