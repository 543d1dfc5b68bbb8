"""Parameters to try a procedure with, taken from its declaration."""

from rules.reference.procedure import Procedure


def ordinary(procedure: type[Procedure]) -> dict[str, object]:
    return {name: field.examples[0] for name, field in procedure.model_fields.items() if field.examples}


def at_limits(procedure: type[Procedure]) -> dict[str, object]:
    return {name: field.examples[-1] for name, field in procedure.model_fields.items() if field.examples}
