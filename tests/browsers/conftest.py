import shutil

import pytest
from selenium import webdriver

from tests.browsers.driving import Screen
from tests.web.serving import Server


def _program(name):
    return shutil.which(name) or pytest.fail(f"{name} is missing. scripts/other-browsers.sh installs it.")


def _webkit():
    options = webdriver.WebKitGTKOptions()
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(_program("WebKitWebDriver")))


def _firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


@pytest.fixture
def server(home):
    """Shared on the network, so that its links name this machine's second address."""
    started = Server(home, "--lan")
    yield started
    started.kill()


@pytest.fixture(params=[_webkit, _firefox], ids=["webkit", "firefox"])
def open_screen(request):
    """Opens a link in a browser of its own. A script error after the page has loaded fails the test."""
    screens = []

    def open_link(link, size):
        screens.append(Screen(request.param()))
        screens[-1].open(link, size)
        return screens[-1]

    yield open_link
    try:
        assert not [error for screen in screens for error in screen.errors()]
    finally:
        for screen in screens:
            screen.driver.quit()
