"""Parameters that several procedures take."""

from typing import Annotated

from pydantic import Field

from rules.reference.procedure import Named
from rules.systems.traveller.hulls import Shape
from rules.systems.traveller.weapons import MOST_FACTOR

SHAPES = Named(lambda: [shape.value for shape in Shape])

Factor = Annotated[int, Field(ge=1, le=MOST_FACTOR, description="The battery's factor (A is 10)", examples=[7, 27])]
AttackFactor = Annotated[int, Field(ge=1, le=MOST_FACTOR, description="The attacking battery's factor", examples=[6])]
Computer = Annotated[int, Field(ge=0, le=9, description="The model of the ship's computer", examples=[6])]
Tons = Annotated[int, Field(ge=1, le=1_000_000, examples=[3_000, 1_000_000])]
