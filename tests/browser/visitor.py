"""Someone at the demo's page, with only a pointer and a keyboard."""

import math
import re

from playwright.sync_api import expect


def middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Visitor:
    def __init__(self, page, is_phone):
        self.page, self.is_phone = page, is_phone
        self._last_spot = (0, 0)
        self.messages = page.locator("#feed .message")
        self.posts = page.locator("#feed .message:not(.private)")
        self.latest = self.messages.last
        self.suggestions = page.locator("#suggestions").get_by_role("option")
        self.options = page.locator("#menu").get_by_role("option")

    def tap(self, target):
        """Returns once the bot has answered. Two quick taps on one spot would be a double tap."""
        target.scroll_into_view_if_needed()
        spot = middle(target)
        if math.dist(spot, self._last_spot) < 30:
            self.page.wait_for_timeout(500)
        if self.is_phone:
            target.tap()
        else:
            target.click()
        self._last_spot = spot
        self.settle()

    def double_tap(self, target):
        self.page.wait_for_timeout(500)
        spot = middle(target)
        for _ in range(2):
            (self.page.touchscreen.tap if self.is_phone else self.page.mouse.click)(*spot)
            self.page.wait_for_timeout(100)
        self.settle()

    def settle(self):
        expect(self.page.locator("body")).not_to_have_attribute("aria-busy", "true")

    def button(self, label):
        """The newest of that name."""
        return self.page.get_by_role("button", name=label, exact=True).last

    def press(self, label):
        self.tap(self.button(label))

    def menu(self, placeholder):
        return self.page.locator("#feed").get_by_role("button", name=re.compile(f"^{re.escape(placeholder)}")).last

    def option(self, label):
        return self.options.filter(has_text=re.compile(f"^{re.escape(label)}")).first

    def choose(self, placeholder, label):
        self.tap(self.menu(placeholder))
        self.tap(self.option(label))

    def tick(self, placeholder, *labels):
        self.tap(self.menu(placeholder))
        for label in labels:
            self.tap(self.option(label))
        self.press("Done")

    def type(self, text):
        self.tap(self.page.get_by_role("textbox", name="Message"))
        self.page.keyboard.type(text)

    def send(self, text):
        self.type(text)
        self.press("Send")

    def person(self, name):
        return self.page.locator("#people").get_by_role("button", name=name)

    def become(self, name):
        self.tap(self.person(name))
        expect(self.person(name)).to_have_attribute("aria-pressed", "true")

    def place(self, name):
        return self.page.locator("#places button").filter(has_text=name)

    def go_to(self, name):
        if self.is_phone:
            self.press("Channels")
        self.tap(self.place(name))
        expect(self.page.locator("#place")).to_contain_text(name)

    def waited_for(self):
        return [name for name in ("Blue", "Orange", "Green") if "to play" in self.person(name).inner_text()]
