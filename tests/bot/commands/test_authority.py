"""Who can overrule whom, and the life of a proposal."""

import pytest

from bot.services import consent, umpiring
from bot.services.caller import Caller
from rules.refusal import Refusal
from tests.club import text_of

EDIT = {"ship": "B1", "figure": "eye", "value": "5", "reason": "Smoke"}
RULINGS = [
    ("gm edit", EDIT),
    ("gm place", {"design": "Dart", "side": "A", "at": "0, 3"}),
    ("gm end", {"result": "A"}),
    ("gm force", {}),
]


@pytest.fixture
async def duel(club):
    """Ann against Ben, with Cy as the GM."""
    await club.say(club.cy, "campaign create", name="War")
    await club.begin("univer6/duel", club.ben)
    return club


def caller(club, who):
    return Caller(str(who.id), who.name, club.database, None, club.guild.id, club.channel.id)


def proposals(club):
    return [post for post in club.posts() if " asks to " in post.content]


async def test_a_lone_player_needs_the_referee_to_undo_an_edit_or_a_verdict(refereed):
    club, ann, cy = refereed, refereed.ann, refereed.cy
    await club.say(cy, "gm edit", **EDIT)
    await club.say(ann, "battle undo", phases=0)
    assert "That takes back 1 ruling:\nCy sets B1's eye to 5: Smoke" in club.latest().content
    assert "not what this is waiting for" in await club.press_refused(ann, "Agree")
    assert "Eye 5 to hit" in await club.say(ann, "status", ship="B1")

    await club.say(cy, "gm end", result="B")
    assert "needs consent" in await club.say(ann, "battle undo")
    assert "Side B wins" in await club.say(ann, "status")
    await club.press(cy, "Agree")
    assert "Round 1, move phase" in await club.say(ann, "status")
    assert "Eye 5 to hit" in await club.say(ann, "status", ship="B1")


async def test_a_lone_player_asks_the_referee_for_whatever_an_opponent_would_be_asked(refereed):
    await refereed.ready(refereed.ann)
    for command, options in [("battle undo", {}), ("battle pause", {}), ("battle deadline", {"length": "1w"})]:
        assert "needs consent" in await refereed.say(refereed.ann, command, **options)
        assert refereed.latest().content.endswith(refereed.cy.mention)


async def test_a_player_who_becomes_gm_still_answers_to_the_referee(refereed):
    club, ann = refereed, refereed.ann
    await club.say(ann, "campaign create", name="Mine")
    await club.say(ann, "campaign gm", user=club.ben)
    status = await club.say(ann, "status")
    for command, options in [*RULINGS, ("gm replace", {"player": "Ann"})]:
        assert "needs consent" in await club.say(ann, command, **options)
        assert "not what this is waiting for" in await club.press_refused(club.ben, "Agree")
    assert await club.say(ann, "status") == status


async def test_a_player_who_becomes_gm_cannot_rule_alone_against_the_autopilot(club):
    await club.begin()
    await club.say(club.ann, "campaign create", name="Mine")
    for command, options in RULINGS:
        assert "began without a GM" in await club.refused(club.ann, command, **options)
    await club.say(club.ann, "gm end", result="called off")
    assert club.is_over()


async def test_a_player_who_becomes_gm_cannot_stop_the_clock_or_unseat_a_team_mate(club):
    await club.say(club.ann, "battle start", scenario="univer6/fleet")
    await club.say(club.ben, "battle join", side="A")
    await club.say(club.ann, "battle begin")
    await club.say(club.ann, "campaign create", name="Mine")
    assert "needs consent" in await club.say(club.ann, "gm replace", player="Ben")
    assert club.latest().content.endswith(club.ben.mention)

    other = club.guild.create_text_channel("other")
    await club.begin("univer6/duel", club.ben, where=other)
    await club.say(club.ann, "campaign create", other, name="Mine")
    assert "needs consent" in await club.say(club.ann, "battle pause", other)
    assert "needs consent" in await club.say(club.ann, "battle deadline", other, length="none")


async def test_a_player_undoes_play_alone_against_the_autopilot_but_not_a_gms_ruling(club):
    await club.say(club.cy, "campaign create", name="War")
    await club.begin()
    await club.ready(club.ann)
    assert await club.say(club.ann, "battle undo") == "Done."
    await club.say(club.cy, "gm end", result="B")
    assert "needs consent" in await club.say(club.ann, "battle undo")
    assert club.latest().content.endswith(club.cy.mention)


async def test_both_sides_together_cannot_undo_a_gms_verdict(duel):
    await duel.say(duel.cy, "gm end", result="B")
    await duel.say(duel.ann, "battle undo")
    assert "still waits" in await duel.press(duel.ben, "Agree")
    assert "it is done" in await duel.press(duel.cy, "Agree")


async def test_players_cannot_resume_a_gms_pause_without_the_gm(duel):
    await duel.say(duel.ann, "battle pause")
    await duel.say(duel.cy, "battle pause")
    assert not proposals(duel)[0].components
    await duel.restart()
    assert "needs consent" in await duel.say(duel.ann, "battle resume")
    assert duel.latest().content == f"Ann asks to resume the battle. {duel.cy.mention}"
    assert "not what this is waiting for" in await duel.press_refused(duel.ben, "Agree")
    assert "Paused" in await duel.say(duel.ben, "status")
    await duel.press(duel.cy, "Agree")
    assert "Paused" not in await duel.say(duel.ben, "status")

    await duel.say(duel.ann, "battle pause")
    await duel.press(duel.ben, "Agree")
    assert await duel.say(duel.ben, "battle resume") == "Done."


async def test_a_referee_who_resumes_settles_the_request_to(refereed):
    await refereed.say(refereed.cy, "battle pause")
    assert "needs consent" in await refereed.say(refereed.ann, "battle resume")
    assert await refereed.say(refereed.cy, "battle resume") == "Done."
    assert proposals(refereed)[-1].content == "Ann asks to resume the battle.\n**Cy has settled that.**"


async def test_a_gm_who_plays_cannot_keep_the_battle_paused(club):
    await club.say(club.ann, "campaign create", name="War")
    await club.begin("univer6/duel", club.ben)
    assert await club.say(club.ann, "battle pause") == "Done."
    assert await club.say(club.ben, "battle resume") == "Done."


async def test_a_gm_who_hands_over_their_ships_does_not_become_impartial(club):
    await club.say(club.ann, "campaign create", name="War")
    await club.begin("univer6/duel", club.ben)
    await club.say(club.ann, "gm replace", player="Ann")
    await club.press(club.ben, "Agree")
    assert "needs consent" in await club.say(club.ann, "gm end", result="A")


async def test_namesakes_do_not_share_a_proposal_or_a_seat(club):
    namesake = club.member("Ann")
    await club.say(club.cy, "campaign create", name="War")
    await club.begin("univer6/duel", namesake)
    await club.say(club.ann, "battle pause")
    assert "proposal is waiting" in await club.refused(namesake, "battle deadline", length="1h")
    assert "Only Ann, who asked" in await club.press_refused(namesake, "Withdraw")
    assert "Several players are called Ann" in await club.refused(club.cy, "gm replace", player="Ann")


async def test_an_unanswered_proposal_gives_way_to_the_referees(club):
    await club.say(club.cy, "battle start", scenario="univer6/duel", referee=True)
    await club.press(club.ann, "Join")
    await club.press(club.cy, "Begin")
    await club.say(club.ann, "battle pause")
    told = await club.say(club.cy, "gm end", result="draw")
    assert "the unanswered “pause” is dropped" in told
    old, new = proposals(club)
    assert (old.content, old.components) == ("Ann asks to pause the battle.\n**A newer proposal takes its place.**", [])
    await club.press(club.ann, "Agree", new)
    assert club.is_over()


@pytest.mark.parametrize(
    ("who", "label", "outcome"),
    [
        ("ben", "Agree", "That was agreed."),
        ("ben", "Object", "Ben objected."),
        ("ann", "Withdraw", "Ann withdrew it."),
        ("cy", "Withdraw", "Cy withdrew it."),
    ],
)
async def test_a_settled_proposal_says_how_and_loses_its_buttons(duel, who, label, outcome):
    report = duel.latest()
    await duel.say(duel.ann, "battle deadline", length="1w")
    await duel.restart()
    await duel.press(getattr(duel, who), label)
    (asked,) = proposals(duel)
    assert (asked.content, asked.components) == (f"Ann asks to set the deadline to 1 week.\n**{outcome}**", [])
    assert next(post for post in duel.posts() if post.id == report.id).components
    with pytest.raises(Refusal, match="has been settled"):
        await consent.answer(caller(duel, duel.ben), 1, 1, agrees=True)
    assert "needs consent" in await duel.say(duel.ben, "battle pause")


async def test_a_proposal_that_the_battle_moves_past_loses_its_buttons(duel):
    await duel.say(duel.ann, "battle pause")
    await duel.say(duel.cy, "gm force")
    (asked,) = proposals(duel)
    assert "The battle moved on" in asked.content
    assert not asked.components


async def test_a_proposal_that_is_settled_before_it_is_posted_loses_its_buttons(duel):
    wake, duel.database.wake = duel.database.wake, lambda channel: None
    await umpiring.pause(caller(duel, duel.ann))
    await consent.withdraw(caller(duel, duel.ann), 1, 1)
    duel.database.wake = wake
    await duel.wait(1)
    assert not proposals(duel)[0].components


async def test_handing_ships_to_a_team_mate_pings_each_once_and_needs_both(club):
    await club.say(club.ann, "campaign create", name="War")
    await club.say(club.ann, "battle start", scenario="univer6/fleet")
    for who in (club.ben, club.cy):
        await club.say(who, "battle join", side="B")
    await club.say(club.ann, "battle begin")
    await club.say(club.ann, "gm replace", player="Ben", to=club.cy)
    assert club.latest().content == f"Ann asks to hand Ben's ships to Cy. {club.ben.mention} {club.cy.mention}"
    sent = [each.json for each in club.env.http_requests if each.path.endswith("/messages")][-1]
    assert sent["allowed_mentions"]["users"] == [club.ben.id, club.cy.id]
    assert (await club.press_refused(club.ann, "Agree")).endswith("It needs Ben and Cy.")
    assert "still waits" in await club.press(club.cy, "Agree")
    await club.press(club.ben, "Agree")
    assert "Ann hands Ben's ships to Cy" in text_of(club.latest())
