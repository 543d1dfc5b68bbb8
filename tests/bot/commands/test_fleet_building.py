"""Several ships at once, what a fleet is worth, and the names of lost ships."""

import pytest

from rules.campaign.fleet import former_name
from rules.library.stock import stock_designs
from rules.ranks import REGULAR
from tests.bot.commands.books import crew, muster_for_war, pinged


@pytest.fixture
async def war(club):
    return await muster_for_war(club)


async def test_a_count_numbers_on_from_the_ships_of_that_name_and_waits_for_approval_as_one(war):
    await war.say(war.ann, "campaign settings", approval=True)
    told = await war.say(war.ben, "fleet add", name="Tern", design="univer6/Lance", count=3)
    assert "added Tern 2, Tern 3 and Tern 4 (Lance, Regular crews, " in told
    assert " points in all) to their fleet. They wait" in told
    assert pinged(war) == [war.ann.id]
    assert "approved 3 ships" in await war.say(war.ann, "fleet approve", ship="all")
    assert "already has a ship" in await war.refused(war.ben, "fleet add", name="Tern", design="univer6/Lance")


async def test_the_total_is_of_ships_in_service_and_systems_are_kept_apart(club):
    prices = []
    for system in ("fullthrust", "slag"):
        blueprint = stock_designs(system)[0]
        prices.append(blueprint.system.shipyard.points(blueprint.design, REGULAR))
        await club.say(club.ann, "fleet add", name=system, design=blueprint.id, count=3)
    await club.say(club.ann, "fleet retire", ship="slag 3")
    await club.say(club.ann, "fleet add", name="Tracked", system="slag")
    listed = await club.say(club.ann, "fleet list")
    assert (
        f"6 ships in service: {3 * prices[0]:,g} points in Full Thrust and {2 * prices[1]:g} points in Slag!." in listed
    )
    assert f"(Full Thrust) · {prices[0]:g} points · Regular" in listed


async def test_a_lost_ships_name_is_used_again_and_both_keep_their_records(war):
    for former in ("Gull (1st)", "Gull (2nd)"):
        await war.record(war.ann, "Ann", "Ben", winner="Ann", losses=["Gull"])
        told = await war.say(war.ben, "fleet add", name="Gull", design="univer6/Lance", rank="Green")
        assert f"The Gull that was destroyed is now on record as {former}." in told
    assert "ship destroyed" in await crew(war, "Gull (1st)")
    assert "ship destroyed" not in await crew(war, "Gull")
    assert list(await war.suggestions(war.ben, "crew show", "ship", "gull")) == ["Gull (1st)", "Gull (2nd)", "Gull"]

    assert "**Gull (2nd)** is back" in await war.say(war.ann, "campaign unrecord", battle="2")
    export = await (await war.reply(war.ann, "campaign export")).attachments[0].read()
    elsewhere = war.guild.create_text_channel("elsewhere")
    await war.say(war.ann, "campaign import", elsewhere, file=("campaign.json", export))
    assert "3 ships in service" in await war.say(war.ben, "fleet list", elsewhere)


async def test_a_captor_can_give_a_prize_its_old_name_but_a_retired_ship_keeps_its_own(war):
    await war.record(war.ann, "Ann", "Ben", winner="Ann", prizes=["Gull"])
    assert "captured is now on record as Gull (1st)" in await war.say(war.ann, "fleet edit", ship="Gull 2", name="Gull")
    await war.say(war.ben, "fleet retire", ship="Tern")
    assert "already has a ship" in await war.refused(war.ben, "fleet add", name="Tern", design="univer6/Lance")


async def test_undoing_a_battles_end_brings_back_a_ship_whose_name_has_been_taken(war):
    await war.say(war.ben, "fleet add", name="Wren", design="fullthrust/Wren")
    await war.say(war.ben, "battle start", system="fullthrust")
    await war.say(war.ben, "battle begin")
    await war.fight(war.ben, order="close nearest; hold fire")
    assert "Wren (1st)" in await war.say(war.ben, "fleet add", name="Wren", design="fullthrust/Wren")
    await war.say(war.ann, "battle undo", phases=4)
    lines = (await war.say(war.ben, "fleet list")).splitlines()
    assert [line.split("**")[1] for line in lines if "in a battle" in line] == ["Wren (1st)"]


def test_a_former_name_is_no_longer_than_any_other():
    assert former_name("x" * 40, {"x" * 34 + " (1st)"}) == "x" * 34 + " (2nd)"
