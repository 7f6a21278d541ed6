"""Using the board and the rack as a person does, with a mouse and keys or with a finger."""

from boardlab.scrabble import rules
from tests.go.study.pages import is_phone


def square(page, location):
    return page.locator(f"main:not([inert]) [data-square='{rules.LOCATIONS[location][0]}']")


def rack_tile(page, letter):
    name = "Blank" if letter == "?" else letter
    return page.get_by_role("group", name="Rack").get_by_role("button", name=name, exact=True).first


def touch(page, target):
    target.tap() if is_phone(page) else target.click()


def lay(page, location, move):
    """Lay a move whose letters played through are dots: by tapping on a phone, or else by keys."""
    page.wait_for_timeout(500)  # Or the first tap might be taken for half of a double tap.
    for _ in range(1 + rules.LOCATIONS[location][1]):
        touch(page, square(page, location))
    for letter in move.replace(".", ""):
        if not is_phone(page):
            page.keyboard.press(f"Shift+{letter.upper()}" if letter.islower() else letter.lower())
        elif letter.islower():
            rack_tile(page, "?").tap()
            page.get_by_role("dialog").get_by_role("button", name=letter.upper(), exact=True).tap()
        else:
            rack_tile(page, letter).tap()
