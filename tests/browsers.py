"""The system's Chromium, for the explorer's tests, benchmark and screenshots."""

import os
import shutil
from contextlib import contextmanager

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


class NoBrowser(Exception):
    pass


@contextmanager
def chromium():
    """A running browser: the one that QUEENLY_BROWSER names, or the first on the PATH."""
    chosen = os.environ.get("QUEENLY_BROWSER")
    path = next(filter(None, map(shutil.which, [chosen] if chosen else NAMES)), None)
    if path is None:
        raise NoBrowser("no Chromium was found: install it, or set QUEENLY_BROWSER to its path")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        raise NoBrowser("Playwright is not installed") from None
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()
