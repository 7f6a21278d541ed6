"""One member's evening in Firefox and WebKit. Playwright drives only its own builds of those."""

import os
import shutil
import subprocess
from contextlib import ExitStack, suppress

import pytest

from tests.go.study.pages import DEVICES, WHERE
from tests.go.study.samples import FIXED, GAME
from tests.study_server import eventually

IN_VIEW = """return [...document.querySelectorAll(arguments[0])].find((element) => {
    const { top, bottom, left, right, width } = element.getBoundingClientRect();
    return element.textContent.includes(arguments[1]) && !element.closest("[inert]") && width > 0
        && top >= 0 && left >= 0 && bottom <= innerHeight + 1 && right <= innerWidth + 1;
})"""
PROGRAMS = {"firefox": ("geckodriver", "firefox-esr"), "webkit": ("WebKitWebDriver", "Xvfb")}


@pytest.fixture(params=PROGRAMS)
def driver(request):
    webdriver = pytest.importorskip("selenium.webdriver")
    server, program = map(shutil.which, PROGRAMS[request.param])
    if request.param == "firefox":  # Only Debian calls it firefox-esr.
        program = program or shutil.which("firefox")
    if not (server and program):
        pytest.skip(f"{' and '.join(PROGRAMS[request.param])} are needed")
    with ExitStack() as stack:
        if request.param == "firefox":
            options = webdriver.FirefoxOptions()
            options.binary_location = program
            options.add_argument("-headless")
            yield stack.enter_context(webdriver.Firefox(options, webdriver.FirefoxService(server)))
            return
        command = [program, "-displayfd", "1", "-screen", "0", "1400x1000x24"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        service = webdriver.WebKitGTKService(server, env=env)
        yield stack.enter_context(webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service))


def test_join_upload_miss_solve_and_search(start, driver, tmp_path):
    from selenium.common import StaleElementReferenceException
    from selenium.webdriver import ActionChains, Keys

    def in_view(selector, text):
        with suppress(StaleElementReferenceException):  # The reader's reply redraws the page.
            return driver.execute_script(IN_VIEW, selector, text)

    def seen(selector, text=""):
        return eventually(lambda: in_view(selector, text))

    def click(selector, text):
        ActionChains(driver).pause(0.5).click(seen(selector, text)).perform()

    def play(point):
        place, actions = [ord(letter) - 97 for letter in point], ActionChains(driver)
        x, y = driver.execute_script(f"return ({WHERE})(...arguments)", seen(".live"), place)
        actions.w3c_actions.pointer_action.pause(0.5).move_to_location(round(x), round(y)).click()
        actions.perform()

    def choose(name, text):
        (tmp_path / name).write_text(text)
        driver.find_element("css selector", "input[type=file]").send_keys(str(tmp_path / name))

    driver.set_window_size(1280, 900)
    server = start("--club")
    driver.get(server.url)
    seen("[name=name]").send_keys("ann")
    seen("[name=password]").send_keys("correct horse")
    seen("[name=join_code]").send_keys(server.join_code)
    click("button", "Create an account")
    click("button", "Beginner")
    seen(".live")
    click("a", "Books")
    seen("h1", "Books")
    choose("mine.sgf", FIXED)
    seen("#uploads p", "1 added.")
    click(".books a", "My problems")
    seen(".prompt", "Black lives")
    for width, height in (each["viewport"].values() for each in DEVICES.values()):
        frame = driver.execute_script("return outerHeight - innerHeight")
        driver.set_window_size(width, height + frame)
        eventually(lambda width=width: driver.execute_script("return innerWidth") < width + 160)
        click("button", "Retry")
        play("aa")
        seen(".status", "Wrong. Play on")
        seen(".comments li", "One eye only.")
        ActionChains(driver).send_keys("r", Keys.RIGHT, Keys.ENTER).perform()
        seen(".status", "Good. Keep going.")
        play("ii")
        seen(".status", "Solved!")
        seen("button", "Next")
    click("a", "Search")
    seen("h1", "Search")
    choose("game.sgf", GAME)
    seen("button", "Edit the stones")
    play("cb")
    seen("aside li")
    driver.find_element("link text", "Progress").click()  # It scrolls, wherever the page has gone.
    seen(".map")
    click("button", "Log out")
    seen("button", "Log in")
