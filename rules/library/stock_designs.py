"""The designs that ship in `data`. Each file is read when first asked for."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from rules.documents import read_document
from rules.library.designs import Blueprint, inspect_file


def stock_designs(system: str) -> list[Blueprint]:
    return [blueprint for blueprint, _ in _designs(system)]


def stock_file(blueprint: Blueprint) -> Traversable | None:
    return next((file for each, file in _designs(blueprint.system.id) if each == blueprint), None)


def data_folder(system: str) -> Traversable:
    return files("data") / system


def data_files(system: str, folder: str) -> Mapping[str, Traversable]:
    found = sorted((data_folder(system) / folder).iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".toml"): file for file in found if file.name.endswith(".toml")}


def read_data(file: Traversable) -> dict[str, Any]:
    return read_document(file.read_bytes(), file.name)


@cache
def _designs(system: str) -> tuple[tuple[Blueprint, Traversable], ...]:
    found = data_files(system, "designs").values()
    return tuple((each, file) for file in found for each in inspect_file(read_data(file), is_new=False).blueprints())
