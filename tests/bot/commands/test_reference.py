import pytest

from rules.reference.procedure import Rolled
from rules.systems import SYSTEMS
from tests.club import text_of
from tools.benchmarks.examples import at_limits, ordinary


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=list(SYSTEMS))
async def test_every_procedure_is_a_command_that_works_in_a_dm_and_rolls_again_after_a_restart(club, system):
    user, answers = club.env.create_user("Dee"), []
    for procedure in system.procedures:
        for given in (at_limits(procedure), ordinary(procedure)):
            answer = (await club.accepted(user.slash(f"resolve-{system.id} {procedure.name}", **given))).response
            assert not answer.ephemeral, answer.content
            assert ("The odds" in text_of(answer)) == issubclass(procedure, Rolled)
        answers += [answer] * issubclass(procedure, Rolled)
    await club.restart()
    for answer in answers:
        assert (await club.accepted(user.click(answer, label="Roll again"))).response.embeds[0].footer == answer.embeds[
            0
        ].footer


async def test_a_procedure_shows_its_working_with_dice_thrown_by_hand(club):
    told = await club.say(club.ann, "resolve-univer6 shot", eye=60, ace=45, rolled="59, 44")
    assert "Aim (d100 under Eye 60): on target with 59. Dodge (d100 under Ace 45): dodged with 44." in told
    assert "Chance of a hit: 33%" in told
    assert "too few" in await club.refused(club.ann, "resolve-univer6 shot", eye=60, ace=45, rolled="59")
    assert "numbers with commas" in await club.refused(club.ann, "resolve-univer6 shot", eye=60, ace=45, rolled="d6")


async def test_a_tracked_crews_rank_applies(club):
    await club.say(club.ann, "fleet add", name="Model", system="univer6", rank="Recruit")
    told = await club.say(club.ben, "resolve-univer6 shot", eye=60, ace=45, ship="model", rolled="55")
    assert "With Model's Recruit crew." in told
    assert "under Eye 50): missed with 55" in told


async def test_odds_come_with_a_chart_and_huge_ones_are_labelled_as_estimates(club):
    answer = await club.reply(club.ann, "odds", dice="4d6kh3")
    assert "12.2" in text_of(answer)
    assert answer.attachments[0].description
    assert "stimated" in await club.say(club.ann, "odds", dice="1000d1000000")
    assert "d6" in await club.refused(club.ann, "odds", dice="4d6 d6")


@pytest.mark.parametrize(
    ("typed", "title"),
    [("armor", "Reinforcing"), ("crits", "Critical hits"), ("dodgeing", "Dodging"), ("lance", "Lance")],
)
async def test_a_rule_is_found_by_a_loose_name(club, typed, title):
    assert (await club.reply(club.ann, "rules", system="Univer6", topic=typed)).embeds[0].title == f"Univer6: {title}"
    assert next(iter(await club.suggestions(club.ann, "rules", "topic", typed, system="univer6"))) == title


async def test_a_rule_says_whose_it_is_and_credits_the_game(club):
    told = await club.say(club.ann, "rules", system="univer6", topic="max move")
    assert all(text in told for text in ("From the source", "Our ruling", "Pulp RPG", "unofficial"))
    assert "no rule like" in await club.refused(club.ann, "rules", system="univer6", topic="xyzzy")


async def test_only_the_commands_that_need_no_campaign_can_be_installed_by_a_user(club):
    await club.env.bot.tree.sync()
    (sync,) = [each.json for each in club.env.http_requests if each.path.endswith("/commands")]
    anywhere = {each["name"] for each in sync if 1 in each["integration_types"]}
    assert anywhere == {"help", "roll", "odds", "rules", *(f"resolve-{id}" for id in SYSTEMS)}
    assert all(each["contexts"] == [0, 1, 2] for each in sync if each["name"] in anywhere)


async def test_targets_and_fire_orders_show_the_chance_and_the_damage(club):
    await club.begin("univer6/fleet")
    assert "52% to hit, about 211 damage" in (await club.suggestions(club.ann, "fire", "target", ship="A2"))["B1"]
    assert "52% to hit, about 70 damage" in await club.say(club.ann, "fire", ship="A2", target="B1", shots=3)


async def test_roll_again_says_who_rolled(club):
    first = await club.reply(club.ann, "resolve-univer6 shot", eye=60, ace=45, rolled="59, 44")
    second = await club.click(club.ben, first, "Roll again")
    assert (second.content, second.ephemeral) == ("Ben rolled again.", False)
    assert (await club.click(club.member("*Dee*"), second, "Roll again")).content == "\\*Dee\\* rolled again."
