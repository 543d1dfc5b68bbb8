from playwright.sync_api import expect


def test_a_one_minute_deadline_reminds_and_passes_by_itself(start_demo):
    """Both sizes watch the same minute go by."""
    phone, desktop = start_demo()
    for you in (phone, desktop):
        you.go_to("wargames")
    desktop.become("Green")
    desktop.send("/battle deadline 1m")
    for news in ("is waiting for", "The deadline has passed"):
        for you in (phone, desktop):
            expect(you.posts.filter(has_text=news).first).to_be_in_viewport(timeout=60_000)


def test_a_skip_brings_the_reminders_and_then_one_deadline(you):
    you.go_to("wargames")
    you.double_tap(you.button("Skip to deadline"))
    expect(you.posts.filter(has_text="is waiting for")).to_have_count(4)
    expect(you.latest).to_be_in_viewport()
    expect(you.posts.filter(has_text="The deadline has passed for Blue and Orange")).to_have_count(1)
    expect(you.latest).to_contain_text("Due in 2 days")
