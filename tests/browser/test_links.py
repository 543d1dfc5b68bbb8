from playwright.sync_api import expect


def test_a_tap_on_a_command_in_a_message_starts_it(you):
    you.send("/help topic:battles")
    you.press("/status")
    expect(you.page.locator("#command")).to_contain_text("/status")
    you.press("Send")
    expect(you.latest).to_contain_text("Blue used /status")


def test_a_profile_leads_to_the_report_that_waits(you):
    you.send("/profile")
    you.tap(you.latest.get_by_role("link", name="Round 1, move phase").first)
    expect(you.page.locator("#place")).to_contain_text("wargames")
    expect(you.posts.last.locator(".byline")).to_be_in_viewport()
