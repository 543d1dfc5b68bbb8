"""Where hulls and fits come from: the stock files, and files of the same form that a campaign imports."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from rules.battle.shipyard import BadDesign, Fields, Parts
from rules.documents import read_document
from rules.fields import Name, Whole
from rules.frozen import Frozen
from rules.names import key, listed, pick
from rules.systems.loe.parts import FASTEST, HIGHEST_TL, Fit, Hull, Kind, Slot, words_of
from rules.systems.loe.tags import DEFENCE_TAGS, WEAPON_TAGS, read_tags
from rules.systems.loe.vocabulary import VERBS, is_order_word

P = TypeVar("P", Hull, Fit)

HULLS, FITS = "hulls", "fits"
MOST_SLOTS = 30


def _word(value: object) -> object:
    return key(value).replace("armor", "armour").removesuffix("s") if isinstance(value, str) else value


def _level(value: object) -> object:
    return re.sub(r"^tl[ _]?", "", key(value)) if isinstance(value, str) else value


def _one_text(value: object) -> object:
    return ", ".join(map(str, value)) if isinstance(value, list) else value


def _target_number(value: object) -> object:
    return value.strip().removesuffix("+") if isinstance(value, str) else value


TechLevel = Annotated[Whole, Field(ge=1, le=HIGHEST_TL), BeforeValidator(_level)]
_Slot = Annotated[Slot, BeforeValidator(_word)]
_GainLevel = Annotated[Literal["tl2", "tl3", "tl4", "tl5"], BeforeValidator(lambda level: f"tl{_level(level)}")]
_TargetNumber = Annotated[Whole, Field(ge=2, le=10), BeforeValidator(_target_number)]
_Tags = Annotated[
    str, Field(max_length=200), BeforeValidator(_one_text), AfterValidator(lambda text: str(read_tags(text)))
]


class _WrittenHull(Frozen):
    name: Name
    tl: TechLevel
    mdp: Annotated[Whole, Field(ge=1, le=50)]
    move: Annotated[Whole, Field(ge=1, le=FASTEST)]
    slots: Mapping[_Slot, Annotated[Whole, Field(ge=0, le=MOST_SLOTS)]]
    gains: Mapping[_Slot, Mapping[_GainLevel, Annotated[Whole, Field(ge=1, le=10)]]] = {}


class _WrittenFit(Frozen):
    name: Name
    short: Name | None = None
    kind: Annotated[Kind, BeforeValidator(_word)]
    tl: TechLevel
    slots: Annotated[Whole, Field(ge=1, le=MOST_SLOTS)]
    attack: _TargetNumber | None = None
    shots: Annotated[Whole, Field(ge=1, le=12)] = 1
    range: Annotated[Whole, Field(ge=0, le=30)] = 0
    save: _TargetNumber | None = None
    mdp: Annotated[Whole, Field(ge=0, le=10)] = 0
    damcon: Annotated[Whole, Field(ge=-3, le=3)] = 0
    move: Annotated[Whole, Field(ge=0, le=3)] = 0
    tags: _Tags = ""


@cache
def stock_hulls() -> tuple[Hull, ...]:
    return tuple(map(read_hull, _stock(HULLS)))


@cache
def stock_fits() -> tuple[Fit, ...]:
    return tuple(map(read_fit, _stock(FITS)))


def all_hulls(parts: Parts) -> list[Hull]:
    return [*stock_hulls(), *map(Hull.model_validate, _latest(parts.get(HULLS, ())).values())]


def all_fits(parts: Parts) -> list[Fit]:
    return [*stock_fits(), *map(Fit.model_validate, _latest(parts.get(FITS, ())).values())]


def _latest(extra: Sequence[Fields]) -> dict[tuple[str, ...], Fields]:
    """A later import replaces an earlier one of the same name, along with its short name."""
    return {words_of(fields["name"]): fields for fields in extra}


def hull_named(typed: str, parts: Parts) -> Hull:
    return _finder(Hull, stock_hulls(), parts.get(HULLS, ()))(typed)


def fit_named(typed: str, parts: Parts) -> Fit:
    return fit_finder(parts)(typed)


def fit_finder(parts: Parts) -> Callable[[str], Fit]:
    """For looking up many, as a design does."""
    return _finder(Fit, stock_fits(), parts.get(FITS, ()))


def _finder(model: type[P], stock: Sequence[P], extra: Sequence[Fields]) -> Callable[[str], P]:
    in_stock = {words_of(name): part for part in reversed(stock) for name in names_of(part).values()}
    latest = _latest(extra)
    by_short = {words_of(fields["short"]): fields for fields in latest.values() if "short" in fields}

    def named(typed: str) -> P:
        wanted = words_of(typed)
        if wanted in in_stock:
            return in_stock[wanted]
        if found := latest.get(wanted) or by_short.get(wanted):
            return model.model_validate(found)
        known = {part.name: part.model_dump() for part in stock}
        known |= {each["name"]: dict(each) for each in latest.values()}
        what = model.__name__.lower()
        return model.model_validate(pick(typed, known, what, f"Name a stock {what}, or define it under [[{what}s]]."))

    return named


def names_of(part: Hull | Fit) -> dict[str, str]:
    return {"name": part.name, "short": part.short} if isinstance(part, Fit) else {"name": part.name}


def _stock(kind: str) -> list[Fields]:
    file = files("data") / "loe" / f"{kind}.toml"
    return list(read_document(file.read_bytes(), file.name)[kind])


def read_hull(fields: Fields) -> Hull:
    hull = Hull.model_validate(_WrittenHull.model_validate(fields).model_dump())
    if not words_of(hull.name):
        raise BadDesign(["name: give it at least one letter."])
    if early := [gain for gain in hull.all_gains() if gain.tl <= hull.tl]:
        raise BadDesign([f"gains: {gain} is not above the hull's TL{hull.tl}. Add it to slots." for gain in early])
    return hull


def read_fit(fields: Fields) -> Fit:
    written = _WrittenFit.model_validate(fields)
    words = re.findall(r"[^\W_]+", key(written.short or written.name))
    short = "-".join(word for word in words if word not in VERBS)
    fit = Fit.model_validate(written.model_dump() | {"short": short})
    if problems := list(_fit_problems(fit)):
        raise BadDesign(problems)
    return fit


def _fit_problems(fit: Fit) -> Iterator[str]:
    if not words_of(fit.name):
        yield "name: give it at least one letter."
    elif not fit.short or is_order_word(fit.short):
        yield "short: orders could not tell it from their own words. Give it a short name such as “long-gun”."
    is_weapon = fit.kind == "weapon"
    allowed = WEAPON_TAGS if is_weapon else DEFENCE_TAGS
    if stray := [tag for tag in fit.has.spellings() if tag not in allowed]:
        yield f"tags: {listed(stray)} cannot go on {fit.kind} fits. They take {listed(allowed, 'or')}."
    if not is_weapon and (fit.attack or fit.range or fit.shots > 1):
        yield 'attack, shots and range: only a weapon has them. Take them out, or set kind = "weapon".'
    if is_weapon and fit.attack and not fit.range:
        yield "range: missing. A weapon with an attack needs a range of 1 or more."
    if is_weapon and not fit.attack and (fit.range or not (fit.has.point_defence or fit.has.burning or fit.has.bees)):
        yield "attack: missing. Only a PD, Burning or Bees weapon with no range does without one."
    if (fit.kind in ("armour", "shield")) != bool(fit.save):
        yield "save: armour and shields need one, such as 8, and no other kind of fit has one."
    for tag, kind, is_set in (("Layered", "armour", fit.has.layered), ("Fragile", "shield", fit.has.fragile)):
        if is_set and not is_weapon and fit.kind != kind:
            yield f"tags: only {kind} fits can be {tag}. Take it out."
