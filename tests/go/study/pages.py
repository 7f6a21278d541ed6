"""Using the page as a person does, with a mouse or a finger."""

from playwright.sync_api import expect

DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True},
}
NOTE_CLICKS = "addEventListener('click', () => (window.lastClickAt = performance.now()), true)"
WHERE = """(board, [x, y]) => {
    const at = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
    return [at.x, at.y];
}"""


def is_phone(page):
    return page.viewport_size["width"] < 500


def activate(page, target):
    if page.evaluate("window.lastClickAt > performance.now() - 500"):
        page.wait_for_timeout(500)  # Or it might be taken for the second half of a double tap.
    target.tap() if is_phone(page) else target.click()


def press(page, name):
    activate(page, page.get_by_role("button", name=name, exact=True).first)


def follow(page, name):
    activate(page, page.get_by_role("link", name=name, exact=True).first)


def board(page):
    return page.locator("main:not([inert]) .goban.live")


def where(page, point):
    return board(page).evaluate(WHERE, [ord(letter) - 97 for letter in point])


def play(page, point):
    """With a second tap, if the first zooms in."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    board(page).scroll_into_view_if_needed()
    click = page.touchscreen.tap if is_phone(page) else page.mouse.click
    click(*where(page, point))
    if page.locator(".zoomed").count():
        click(*where(page, point))


def stone(page, point):
    return page.locator(f".goban.live .stone[data-point={point}]")


def status(page):
    return page.locator(".verdict .status")


def sees(page, text):
    """Whole, and without scrolling."""
    expect(page.get_by_text(text).first).to_be_in_viewport(ratio=0.95)


def choose_file(page, label, name, data):
    buffer = data.encode() if isinstance(data, str) else data
    page.get_by_label(label).first.set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": buffer}
    )


def open_own(page, text, name="mine.sgf", book="My problems", changes_an_answer=False):
    follow(page, "Books")
    choose_file(page, "Add SGF or zip files", name, text)
    if changes_an_answer:
        press(page, "Go on")
    report = page.get_by_role("listitem").filter(has=page.get_by_role("heading", name=name))
    expect(report.get_by_role("button", name="Dismiss").first).to_be_visible()
    follow(page, book)
    expect(page.locator("#why")).to_contain_text(f"in {book}.")
    page.wait_for_timeout(500)  # So that a move is not taken for a double tap on the link.


def sign_in(page, name, action="Log in", password="correct horse"):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(password)
    press(page, action)
