from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice.parsing import parse
from rules.dice.rolling import roll
from rules.dice.source import SeededDice
from rules.dice.spelling import reading
from rules.dice.text import show
from rules.refusal import Refusal

quick = settings(derandomize=True, deadline=None, database=None, max_examples=150)

PIECES = [
    *"0126d%fk!><=ret#x+-*/()−×٣ ",
    "1000",
    "d6",
    "4d6",
    "kh",
    "dl",
    ">=",
    "<=",
    ">>",
    "ro",
    "vs",
    "!!",
    "d66",
    "-l",
    "cs",
    "ie",
]
scraps = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)

pools = st.tuples(
    st.sampled_from(["3d6", "5d10", "4dF", "30d%", "3d", "3d066"]),
    st.sampled_from(["", "ro<=1", "ro1", "ro>=1"]),
    st.sampled_from(["", "!", "!!"]),
    st.sampled_from(["", "k2", "kl", "d1", "dh1dl1"]),
    st.sampled_from(["", "t1", ">>4f1"]),
).map("".join)
expressions = st.recursive(
    pools | st.sampled_from(["0", "7"]),
    lambda inner: (
        st.tuples(inner, st.sampled_from("+-*"), inner).map("".join)
        | inner.map("({})/2".format)
        | inner.map("-({})".format)
    ),
    max_leaves=4,
)
rolls = st.tuples(st.sampled_from(["", "3#"]), expressions, st.sampled_from(["", " vs 8", "vs-2"])).map("".join)


@quick
@given(scraps | st.text())
def test_any_text_is_rolled_or_refused_in_a_few_lines(text):
    try:
        reply = show(roll(text, SeededDice(1)), markdown=True, limit=600)
    except Refusal as refusal:
        reply = str(refusal)
    assert 0 < len(reply) <= 600


@quick
@given(rolls)
def test_the_canonical_spelling_means_the_same(text):
    assert parse(reading(parse(text)).spelling) == parse(text)


@quick
@given(rolls, st.integers(0, 400), st.booleans())
def test_a_limit_is_never_passed(text, limit, markdown):
    assert len(show(roll(text, SeededDice(1)), markdown=markdown, limit=limit)) <= limit
