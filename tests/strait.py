"""One mission file, which plays in every system with only its design changed."""

from rules.library.stock import scenario_named

STRAIT = """
system = "{system}"
title = "The strait"
about = "Two raiders find a damaged ship, whose help is two rounds away."
rounds = 5

[[terrain]]
type = "rock"
at = [1, 9]
radius = 1

[[terrain]]
type = "field"
at = [9, 1]
radius = 1

[[sides]]
name = "Garrison"
ships = [
    {{ name = "Depot", design = "{design}", setup = {{ at = [2, 2], speed = 0 }}, damage = 30 }},
    {{ name = "Relief", design = "{design}", setup = {{ at = [2, 2], heading = "north", speed = 0 }}, arrives = 3 }},
]
objectives = [{{ type = "protect", ship = "Depot", score = 10 }}]

[[sides]]
name = "Raiders"
ships = [{{ name = "Wolf", design = "{design}", count = 2, setup = {{ at = [6, 6], speed = 0 }} }}]
objectives = [
    {{ type = "destroy", ship = "Depot", score = 10 }},
    {{ type = "hold", at = [6, 6], radius = 2, score = 1 }},
    {{ type = "exit", edge = "east", score = 2 }},
]
"""


def strait(system):
    return STRAIT.format(system=system, design=scenario_named(f"{system}/duel").entries[0].design["name"])
