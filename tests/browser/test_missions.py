from playwright.sync_api import expect


def test_survivors_go_on_to_a_mission_by_taps(you):
    you.send("/battle surrender")
    you.press("Surrender")
    you.press("Next mission")
    expect(you.messages.filter(has_text="You bring 1 ship")).to_have_count(1)
    you.choose("Difficulty", "Difficulty: easy")
    expect(you.menu("Difficulty")).to_have_text("Difficulty: easy")
    you.press("Begin")
    you.press("Briefing")
    expect(you.messages.last).to_contain_text("Briefing: ")
    expect(you.messages.last).to_contain_text("The highest score")
