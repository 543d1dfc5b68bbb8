"""A ship is designed, tried and built by real taps."""

import re

from playwright.sync_api import expect


def test_an_empty_hull_is_armed_tried_and_built_on_one_panel(visit):
    you = visit()
    you.send("/design")
    you.press("Univer6")
    you.choose("An empty hull", "Medium hull")
    you.choose("Weapons", "Weapons: 40 cells")
    panel = you.messages.filter(has_text="Cells 78 of 100")
    expect(panel).to_have_count(1)
    expect(panel.locator("img")).to_be_in_viewport()
    expect(you.button("Trial")).to_be_in_viewport()

    you.press("Trial")
    expect(panel).to_contain_text(re.compile(r"[Ww]on \d+"))
    you.press("Build")
    you.page.get_by_label("How many").fill("2")
    you.press("Submit")
    expect(you.posts.last).to_contain_text("added Prototype and Prototype 2")
    expect(you.button("Save")).to_be_disabled()
