from playwright.sync_api import expect


def test_a_team_thread_is_open_to_its_side_alone_and_reaches_the_battle(you):
    you.go_to("open-table")
    you.send("/battle start scenario:univer6/fleet")
    you.become("Green")
    you.send("/battle join side:A")
    you.send("/battle begin")
    you.become("Blue")
    you.press("Orders")
    you.press("Fire and more")
    you.press("Team thread")
    you.tap(you.latest.get_by_role("button", name="#Side A"))
    expect(you.page.locator("#place")).to_contain_text("Side A")
    you.send("/move A1 order:evade")
    expect(you.latest).to_contain_text("evade")
    you.send("Follow me")

    you.become("Green")
    expect(you.latest).to_contain_text("Follow me")
    you.become("Orange")
    expect(you.page.locator("#place")).to_have_text("# open-table")
    expect(you.place("Side A")).to_have_count(0)


def test_a_battle_in_a_thread_can_be_played(you):
    you.send("/battle start scenario:loe/duel")
    you.press("Start in a new thread")
    you.go_to("Lords of Ether")
    you.press("Begin")
    you.press("Orders")
    expect(you.menu("A1 move")).to_be_in_viewport()


def test_direct_messages_are_each_persons_own(you):
    you.go_to("@ Quarterdeck")
    you.send("/roll 1d1+41")
    expect(you.latest).to_contain_text("42")
    you.become("Orange")
    expect(you.page.locator("#place")).to_have_text("@ Quarterdeck")
    expect(you.messages).to_have_count(0)


def test_green_is_the_gm_and_whoever_is_waited_for_is_marked(you):
    you.go_to("wargames")
    assert you.waited_for() == ["Blue", "Orange"]
    you.press("Ready")
    assert you.waited_for() == ["Orange"]
    you.become("Green")
    you.send("/gm end result:draw")
    expect(you.posts.last).to_contain_text("The battle is over")
    assert you.waited_for() == []


def test_a_reload_comes_back_to_the_same_seat(you):
    you.go_to("wargames")
    you.become("Orange")
    you.page.reload()
    expect(you.person("Orange")).to_have_attribute("aria-pressed", "true")
    expect(you.page.locator("#place")).to_have_text("# wargames")
