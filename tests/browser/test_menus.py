from playwright.sync_api import expect


def test_a_menu_opens_at_the_first_click_and_nothing_moves(you):
    you.press("Orders")
    menu = you.menu("A1 move: choose")
    expect(menu).to_be_in_viewport(ratio=1)
    before = menu.bounding_box()
    you.tap(menu)
    expect(you.option("close nearest")).to_be_in_viewport(ratio=1)
    assert menu.bounding_box() == before

    you.tap(you.option("close nearest"))
    assert abs(you.menu("A1 move: close nearest").bounding_box()["y"] - before["y"]) <= 1


def test_a_double_tap_does_not_press_what_comes_up_under_it(visit):
    you = visit("loe/duel")
    you.double_tap(you.button("Orders"))
    expect(you.messages.filter(has_text="Side A's orders")).to_have_count(1)
    you.double_tap(you.menu("A1 move: choose"))
    expect(you.options.first).to_be_visible()
    expect(you.menu("A1 move")).to_have_text("A1 move: choose")
    expect(you.posts.last).to_contain_text("Round 1, move phase")


def test_a_menu_is_worked_by_the_arrow_keys(you):
    you.press("Orders")
    you.tap(you.menu("A1 move"))
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        you.page.keyboard.press(key)
    expect(you.menu("A1 move")).to_have_text("A1 move: evade")


def test_the_same_pick_counts_for_one_ship_after_another(visit):
    you = visit("univer6/fleet")
    you.press("Orders")
    you.choose("A1 move", "evade")
    expect(you.menu("Which ship")).to_contain_text("A2")
    expect(you.menu("A2 move")).to_have_text("A2 move: choose")
    you.choose("A2 move", "evade")
    expect(you.menu("Which ship")).to_contain_text("A3")
    assert you.latest.locator(".description").inner_text().count("evade") == 2


def test_a_pick_under_kills_is_not_carried_to_losses(you):
    you.go_to("open-table")
    you.send("/campaign create name:Spring")
    for name in ("Hunter", "Quarry"):
        you.send(f"/fleet add design:univer6/lance name:{name}")
    you.send("/campaign record")
    you.tick("Fleets", "Blue")
    you.press("Kills")
    you.tick("Add a kill", "Hunter")
    you.press("Losses")
    you.tick("Destroyed", "Quarry")
    expect(you.latest).to_contain_text("Hunter (1 kill), Quarry (destroyed)")
    you.press("Save")

    you.send("/fleet show ship:Hunter")
    expect(you.latest).to_contain_text("Hunter")
    expect(you.latest).not_to_contain_text("estroyed")


def test_a_form_opens_with_the_orders_so_far_and_sends_what_is_typed(you):
    you.press("Orders")
    you.choose("A1 move", "evade")
    you.press("Type or paste")
    box = you.page.locator("#form").get_by_role("textbox")
    expect(box).to_have_value("A1: evade")
    box.fill("A1: F2")
    you.press("Submit")
    expect(box).to_be_hidden()
    expect(you.menu("A1 move: F2")).to_be_in_viewport()
