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
