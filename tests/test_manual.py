from tools.manual import pages


def test_the_pages_that_are_made_from_the_product_are_up_to_date():
    stale = [path.name for path, text in pages().items() if not path.exists() or path.read_text("utf-8") != text]
    assert not stale, "run `make docs`"
