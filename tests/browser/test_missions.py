from playwright.sync_api import expect


def surrender(you):
    you.send("/battle surrender")
    you.press("Surrender")
    expect(you.button("Next mission")).to_be_visible()


def test_survivors_go_on_to_a_mission_by_taps(you):
    surrender(you)
    you.press("Next mission")
    expect(you.messages.filter(has_text="You bring 1 ship")).to_have_count(1)
    you.choose("Difficulty: even", "Difficulty: easy")
    expect(you.menu("Difficulty: easy")).to_be_visible()
    you.press("Begin")
    you.press("Briefing")
    expect(you.messages.last).to_contain_text("Briefing: ")
    expect(you.messages.last).to_contain_text("The highest score")
