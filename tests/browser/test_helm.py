"""A move is plotted by real taps on the helm."""

from playwright.sync_api import expect


def test_a_full_thrust_ship_turns_and_accelerates_in_one_move(visit):
    you = visit("fullthrust/duel")
    you.press("Orders")
    for label in ("↰ Left", "Faster", "Faster"):
        you.press(label)
    panel = you.messages.filter(has_text="Side A's orders")
    expect(panel).to_have_count(1)
    expect(you.menu("A1 move")).to_have_text("A1 move: P1 +2")
    expect(panel).to_contain_text("velocity 8")
    expect(panel.locator("img").last).to_be_in_viewport()

    you.press("Ready")
    you.send("/battle log")
    expect(you.latest).to_contain_text("A1 turns 30° left and speeds up by 2")
