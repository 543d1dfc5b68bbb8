async def test_a_roll_is_public_with_its_label_and_dice(club):
    answer = await club.reply(club.ann, "roll", dice="3d1 × 2", label="**Damage**")
    assert not answer.ephemeral
    assert answer.content.startswith("**\\*\\*Damage\\*\\***\n")
    assert answer.content.endswith("[1, 1, 1] × 2 = **6**")


async def test_a_private_roll_and_a_refused_one_are_seen_by_nobody_else(club):
    assert (await club.reply(club.ann, "roll", dice="d20", private=True)).ephemeral
    assert "1,000" in await club.refused(club.ann, "roll", dice="1001d6")


async def test_a_roll_too_long_for_a_message_attaches_every_die(club):
    answer = await club.reply(club.ann, "roll", dice="1000d1000000", label="*" * 200)
    assert (await answer.attachments[0].read()).count(b", ") == 999


async def test_a_test_gives_its_margin_and_odds(club):
    assert "= **5**: **success**, margin +1\nChance of success: 100%." in await club.say(
        club.ann, "roll", dice="3d1+2 vs 4"
    )
    assert (await club.say(club.ann, "roll", dice="2D vs 8")).endswith("Chance of success: 41.7%.")
    assert "Chance of success: 41.7%. Mean 7." in await club.say(club.ann, "odds", dice="2d6 vs 8")


async def test_a_test_too_long_for_a_message_keeps_its_odds(club):
    answer = await club.reply(club.ann, "roll", dice="500#2d6 vs 8", label="*" * 200)
    assert answer.content.endswith("Chance of success: 41.7%.")
    assert (await answer.attachments[0].read()).count(b"margin") == 500
