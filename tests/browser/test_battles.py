"""Every order here is picked from a menu. None is suggested."""

from playwright.sync_api import expect


def give_orders(you, ship, move):
    """One visit to the panel, from the latest report."""
    is_moving = "move phase" in you.posts.last.locator(".content").inner_text()
    you.tap(you.posts.last.get_by_role("button", name="Orders"))
    if is_moving:
        you.choose(f"{ship} move", move)
    else:
        you.choose(f"{ship} fire", "fire")
    you.press("Ready")


def is_over(you):
    return "The battle is over" in you.posts.last.inner_text()


def test_a_newcomer_who_follows_the_guide_fires_at_the_autopilot(you):
    expect(you.page.locator("#guide")).to_contain_text("press Orders")
    expect(you.button("Orders")).to_be_in_viewport(ratio=1)
    for _ in range(3):
        give_orders(you, "A1", "close nearest")
    expect(you.posts.filter(has_text="A1 fires").first).to_be_attached()


def test_ready_turns_the_panel_to_the_next_phase_and_scrolls_to_the_report(you):
    you.press("Orders")
    you.choose("A1 move", "close nearest")
    you.press("Ready")
    expect(you.messages.filter(has_text="Side A's orders")).to_contain_text("You are ready")
    expect(you.posts.last.get_by_text("Round 1 · Move")).to_be_in_viewport(ratio=1)


def test_a_duel_between_two_people_is_played_to_its_end(you):
    you.go_to("wargames")
    for _ in range(120):
        if is_over(you):
            break
        name = you.waited_for()[0]
        you.become(name)
        give_orders(you, {"Blue": "A1", "Orange": "B1"}[name], "close nearest")
    expect(you.posts.last.get_by_text("The battle is over")).to_be_in_viewport()
    expect(you.posts.locator('img[src$=".gif"]')).to_have_count(1)
    assert you.page.locator("#feed").evaluate("feed => feed.scrollWidth <= feed.clientWidth")
