"""A page in Selenium, pressed and read as a person would."""

import re

from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 30

_LISTEN = """
    window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) =>
        event.defaultPrevented || errors.push(`${event.reason}`));
"""
_BUTTON = """
    const [name, within] = arguments;
    const top = document.querySelector("dialog[open]") ?? document;
    const buttons = top.querySelectorAll(`${within} button:enabled`);
    const named = (each) => new RegExp(name).test(each.getAttribute("aria-label") ?? each.textContent);
    return [...buttons].find((each) => each.offsetParent && named(each));
"""


class Screen:
    def __init__(self, driver):
        self.driver = driver

    def open(self, link, size):
        self.driver.set_window_size(*size)
        self.go(link)

    def go(self, link):
        self.driver.get(link)
        self.driver.execute_script(_LISTEN)

    def errors(self):
        return self.driver.execute_script("return window.errors")

    def evaluate(self, function, *arguments):
        """As Playwright's, so that the same checks serve both."""
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def until(self, look, wanted):
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, [StaleElementReferenceException])
        try:
            return wait.until(lambda _: look())
        except TimeoutException:
            raise AssertionError(f"No {wanted} in: {self.text('body')}") from None

    def text(self, selector):
        return self.evaluate("(css) => document.querySelector(css)?.textContent ?? ''", selector)

    def shows(self, pattern, within="main"):
        self.until(lambda: re.search(pattern, self.text(within)), pattern)

    def find(self, selector):
        return self.until(lambda: self.driver.find_elements("css selector", selector), selector)[0]

    def type(self, selector, text):
        """Key by key, and then Enter."""
        self.find(selector).send_keys(text + Keys.ENTER)

    def press(self, name, within=""):
        def pressed():
            found = self.driver.execute_script(_BUTTON, name, within)
            return found and not found.click()

        self.until(pressed, f"button {name}")
