"""Systems and rules, named as people name them."""

import pytest

from rules.library.rulebook import look_up, rulebook
from rules.systems import SYSTEMS, system_named
from tests.club import controls_of, text_of


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=list(SYSTEMS))
async def test_a_system_is_known_by_its_title(club, system):
    first = rulebook(system).rules[0].title
    assert f"{system.name}: {first}" in await club.say(club.ann, "rules", system=system.name, topic=first)
    assert first in await club.suggestions(club.ann, "rules", "topic", system=system.name)
    await club.say(club.ann, "fleet add", name="Model", system=system.name)
    assert system.name in await club.say(club.ann, "fleet show", ship="Model")


@pytest.mark.parametrize(
    ("typed", "id"), [("full-thrust", "fullthrust"), ("SLAG !", "slag"), ("Univer 6", "univer6"), ("LoE", "loe")]
)
def test_spacing_and_case_do_not_matter_in_a_systems_name(typed, id):
    assert system_named(typed).id == id


async def test_a_systems_title_brings_its_own_ranks(club):
    by_id = await club.suggestions(club.ann, "fleet add", "rank", system="loe")
    assert await club.suggestions(club.ann, "fleet add", "rank", system="Lords of Ether") == by_id
    assert await club.suggestions(club.ann, "fleet add", "rank", system="Traveller") != by_id


async def test_lists_that_were_asked_for_by_a_systems_title_turn_their_pages(club):
    for number in range(26):
        await club.say(club.ann, "fleet add", name=f"Model {number}", system="Full Thrust")
    league = await club.reply(club.ann, "crew list", system="Full Thrust")
    assert ":fullthrust:" in controls_of(league)[-1]["custom_id"]
    assert "Page 2" in text_of(await club.click(club.ann, league, "Next"))

    stock = (await club.reply(club.ann, "fleet designs", design="slag/SDB")).attachments[0]
    content = await stock.read()
    for number in range(12):
        await club.say(club.ann, "fleet import", file=("own.toml", content.replace(b'"SDB"', b'"Mark %d"' % number)))
    designs = await club.reply(club.ann, "fleet designs", system="Slag!")
    assert ":slag:" in controls_of(designs)[-1]["custom_id"]
    assert "Page 2" in text_of(await club.click(club.ann, designs, "Next"))


async def test_a_misspelt_system_is_answered_with_its_title(club):
    assert "Did you mean Lords of Ether?" in await club.refused(club.ann, "rules", system="lord of aether", topic="x")


@pytest.mark.parametrize(
    ("system", "typed", "title"),
    [
        ("univer6", "dodge", "Dodging"),
        ("univer6", "how do I dodge?", "Dodging"),
        ("univer6", "dodge roll", "Dodging"),
        ("univer6", "evading", "Dodging"),
        ("univer6", "moving", "Movement"),
        ("slag", "rammed", "Ramming"),
        ("slag", "jumping", "Leaving"),
        ("fullthrust", "screened", "Screens"),
        ("traveller", "battery", "Batteries"),
        ("loe", "fired", "Firing"),
    ],
)
def test_a_rule_is_found_by_any_form_of_its_name(system, typed, title):
    assert look_up(SYSTEMS[system], typed)[0].title == title
