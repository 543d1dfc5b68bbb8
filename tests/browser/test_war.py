"""A turn of a solo war is ordered by real taps."""

import re

from playwright.sync_api import expect


def test_a_fleet_is_raised_and_takes_a_world_from_one_panel(visit):
    you = visit()
    you.send("/war start system:univer6")
    you.press("Play the bot")
    expect(you.posts.last).to_contain_text("The war begins")
    you.press("Orders")
    you.press("Suggest a fleet")
    you.press("Ready")
    expect(you.posts.last).to_contain_text("Turn 1 of 8")

    you.press("Orders")
    you.tap(you.latest.get_by_role("button", name=re.compile("ships staying")))
    you.tap(you.option("One to"))
    expect(you.latest).to_contain_text("Move: 1 to")
    expect(you.latest.locator("img")).to_be_in_viewport()
    expect(you.button("Ready")).to_be_in_viewport()
    you.press("Ready")
    expect(you.posts.last).to_contain_text("Aster takes")
    assert you.posts.last.bounding_box()["height"] < 900
