"""Every parser of every system accepts its input or refuses it. `python -m tools.fuzz` goes deeper."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tools.fuzz.spoiling import spoil
from tools.fuzz.targets import TARGETS

every_parser = pytest.mark.parametrize("target", TARGETS.values(), ids=list(TARGETS))


@every_parser
def test_its_samples_are_accepted(target):
    assert {target.refusal(sample) for sample in target.samples} == {None}


@every_parser
@settings(max_examples=25)
@given(random=st.randoms(use_true_random=True), noise=st.binary(max_size=20))
def test_spoilt_input_is_accepted_or_refused_with_a_reason(target, random, noise):
    spoilt = spoil(random.choice(target.samples), target.samples, random)
    cut = random.randint(0, len(spoilt))
    for data in (spoilt, spoilt[:cut] + noise + spoilt[cut:]):
        assert target.refusal(data) != ""
