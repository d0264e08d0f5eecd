"""What a student does on a page."""

import re

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def live(page, name):
    demo = page.locator(f".ll-named-{name}")
    demo.scroll_into_view_if_needed()
    expect(demo.locator("picture")).to_have_count(0)
    return demo, demo.locator(".ll-caption")


def press(part, label):
    part.get_by_role("button", name=label, exact=True).click()


def answer(page, name, code):
    exercise = page.locator(f".exercise[data-name={name}]")
    exercise.locator("textarea").fill(code)
    press(exercise, "Check")
    reply = exercise.locator(".reply")
    expect(reply).not_to_contain_text(re.compile("Checking…|Fetching Python"))
    return reply.inner_text()
