"""One parser under atheris. The arguments are its name, then libFuzzer's."""

import sys
from random import Random

import atheris

with atheris.instrument_imports(include=["rules"]):
    from tools.fuzz.spoiling import spoil
    from tools.fuzz.targets import TARGETS

    target = TARGETS[sys.argv.pop(1)]
    # A system and its grammar are imported on first use, and atheris sees only into what is imported here.
    for sample in target.samples:
        target.refusal(sample)


def mutate(data: bytes, longest: int, seed: int) -> bytes:
    random = Random(seed)
    return spoil(data, target.samples, random)[:longest] if seed % 2 else bytes(atheris.Mutate(data, longest))


atheris.Setup(sys.argv, lambda data: target.refusal(data), custom_mutator=mutate)
atheris.Fuzz()
