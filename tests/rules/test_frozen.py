"""Changing a frozen value."""

from functools import cached_property

import pytest

from rules.frozen import Frozen


class Boat(Frozen):
    hull: int

    @cached_property
    def is_afloat(self):
        return self.hull > 0


class Gunboat(Boat):
    guns: int = 1


def test_but_changes_a_copy_in_its_own_and_inherited_fields():
    boat = Gunboat(hull=3)
    assert boat.but(hull=2, guns=4) == Gunboat(hull=2, guns=4)
    assert boat == Gunboat(hull=3)


@pytest.mark.parametrize("name", ["hul", "guns", "is_afloat"])
def test_but_refuses_a_name_that_is_not_a_field(name):
    boat = Boat(hull=3)
    assert boat.is_afloat
    with pytest.raises(TypeError, match=f"Boat has no field '{name}'"):
        boat.but(hull=2, **{name: 0})
