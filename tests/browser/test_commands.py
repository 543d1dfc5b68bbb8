import json

from playwright.sync_api import expect

DESIGN = """
system = "univer6"
name = "Küstenwache"
life_support = 15
engine = 40
weapons = 45
cargo = 0
reinforcing = 100
eye = 60
ace = 30
"""


def test_a_command_is_built_from_suggestions_by_taps_alone(you):
    you.press("Commands")
    you.tap(you.suggestions.filter(has_text="Give a secret move order"))
    you.tap(you.suggestions.filter(has_text="A1"))
    you.tap(you.suggestions.filter(has_text="evade"))
    you.press("Send")
    expect(you.latest).to_contain_text("Blue used /move")
    expect(you.latest).to_contain_text("evade")
    expect(you.latest).to_contain_text("Only you can see this")


def test_a_command_is_built_by_the_keyboard_alone(you):
    you.type("/mov\n")
    expect(you.suggestions.first).to_contain_text("A1")
    you.page.keyboard.press("Tab")
    you.page.keyboard.type("eva")
    expect(you.suggestions.first).to_contain_text("evade")
    you.page.keyboard.type("\n\n")
    expect(you.latest).to_contain_text("A1 evade")


def test_a_wrong_option_is_named_and_nothing_typed_is_lost(you):
    you.send("/fire ship:A1 target:B1 shots:many")
    expect(you.page.get_by_role("alert")).to_have_text("shots takes a whole number.")
    expect(you.page.get_by_role("textbox", name="target")).to_have_value("B1")


def test_what_is_typed_while_the_bot_answers_is_kept(you):
    you.type("/odds 100d20kh50")
    you.button("Send").click()
    you.page.get_by_role("textbox", name="Message").click()
    you.page.keyboard.type("/roll 1d1+41")
    you.press("Send")
    expect(you.latest).to_contain_text("42")
    expect(you.messages.filter(has_text="Blue used /odds")).to_have_count(1)


def test_a_private_reply_is_hidden_from_the_others(you):
    you.go_to("wargames")
    you.send("/move A1 order:L2 F2")
    expect(you.latest).to_contain_text("L2 F2")
    you.type("/fire A1")
    you.become("Orange")
    expect(you.messages.filter(has_text="L2 F2")).to_have_count(0)
    expect(you.page.locator("#command")).to_be_hidden()


def test_a_file_goes_up_and_comes_back(you, tmp_path):
    (tmp_path / "design.toml").write_text(DESIGN, encoding="utf-8")
    you.go_to("open-table")
    you.send("/campaign create name:Spring")
    you.type("/fleet import ")
    you.page.get_by_label("file", exact=True).set_input_files(tmp_path / "design.toml")
    you.press("Send")
    expect(you.latest).to_contain_text("Küstenwache · Univer6")

    you.send("/campaign export")
    with you.page.expect_download() as download:
        you.tap(you.latest.get_by_role("link", name=".json"))
    assert "Küstenwache" in json.dumps(json.loads(download.value.path().read_bytes()), ensure_ascii=False)


def test_a_picture_opens_at_full_size(you):
    small = you.latest.get_by_role("img", name="Map of round 1")
    assert small.bounding_box()["width"] <= 400
    you.tap(small)
    you.press("Zoom")
    large = you.page.locator("#viewer img")
    assert large.bounding_box()["width"] == large.evaluate("picture => picture.naturalWidth") > 400
    you.press("Close")
    expect(large).to_be_hidden()


def test_what_people_type_stays_text(you):
    name = "<img src=x> **b** &lt;"
    you.send(f"/fleet add design:univer6/lance name:{name}")
    expect(you.latest).to_contain_text(f"Blue added {name}")
    you.send("<script>alert(1)</script> <img src=x>")
    expect(you.latest).to_contain_text("<script>alert(1)</script> <img src=x>")
    expect(you.page.locator("#feed .markdown :is(img, script)")).to_have_count(0)
