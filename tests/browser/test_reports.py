"""A fleet action's posts on a phone."""

import re

import pytest
from playwright.sync_api import expect

from rules.systems import SYSTEMS

TALLEST = 900


def height(post):
    for picture in post.locator("img").all():
        picture.evaluate("picture => picture.decode()")
    return post.bounding_box()["height"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_post_of_a_fleet_action_fits_a_phone_and_the_dice_are_one_tap_away(start_demo, system):
    (you,) = start_demo(f"{system}/fleet", sizes=["phone"])
    heights = [height(you.posts.last)]
    you.send("/act all order:close nearest; fire best standing:True")
    for _ in range(8):
        you.send("/ready whole_round:True anyway:True")
        heights.append(height(you.posts.last))
        if you.posts.filter(has_text="💥").count() > 1 or "The battle is over" in you.posts.last.inner_text():
            break
    expect(you.posts.filter(has_text=re.compile("💥|▰")).first).to_be_attached()

    you.press("Dice")
    expect(you.latest).to_contain_text("Only you can see this")
    expect(you.latest).to_contain_text(re.compile(r"Round \d+ · \w+ · Dice"))
    expect(you.latest).to_be_in_viewport(ratio=0.5)

    if "The battle is over" not in you.posts.last.inner_text():
        you.send("/battle surrender")
        you.press("Surrender")
    expect(you.posts.last).to_contain_text("The battle is over")
    assert max(*heights, *map(height, you.posts.all())) <= TALLEST
