"""Retake the explorer's screenshots: `python -m docs.images.screenshots`."""

import tempfile
from pathlib import Path

from queenly.explorer import explore
from tests.browsers import chromium

SHOTS = {
    "explorer": (1440, 900, "n=8&step=8686"),
    "explorer-mistake": (1440, 860, "n=6&mistake=shallow-copy&step=23&theme=dark"),
    "explorer-phone": (390, 844, "n=6&step=205&lang=ko"),
}

with tempfile.TemporaryDirectory() as folder, chromium() as browser:
    file = Path(folder, "page.html")
    explore(8).save(file)
    for name, (width, height, fragment) in SHOTS.items():
        page = browser.new_page(viewport={"width": width, "height": height}, locale="en")
        page.goto(f"{file.as_uri()}#{fragment}")
        player = page.locator("#player").bounding_box()
        clip = {"x": 0, "y": 0, "width": width, "height": player["y"] + player["height"] + 10}
        page.screenshot(path=Path(__file__).with_name(f"{name}.png"), clip=clip)
