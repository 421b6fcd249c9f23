"""The explorer's size, and its time to draw a step as a share of a frame at 60 Hz."""

import statistics

from benchmarks.harness import Bench, expect

FRAME = 1000 / 60  # ms
VIEWS = {
    "folded tree": "n=8",
    "whole tree": "n=8&tree=whole",
    "beside a mistake": "n=8&mistake=one-diagonal&labels=major",
}
# One step a frame. Reading a height makes the browser finish its layout inside the timing.
STEP = """async ([count, stride]) => {
  const scrubber = document.querySelector("#scrubber"), times = [];
  for (let step = 1; step <= count; step++) {
    await new Promise(requestAnimationFrame);
    const began = performance.now();
    scrubber.value = step * stride;
    scrubber.dispatchEvent(new Event("input"));
    document.body.offsetHeight;
    times.push(performance.now() - began);
  }
  return times;
}"""


def add_arguments(group) -> None:
    group.add_argument("--explorer-steps", type=int, default=200, metavar="K", help="at most 200")


def run(bench: Bench, options) -> None:
    from queenly.explorer import explore
    from tests.browsers import NoBrowser, chromium

    file = bench.scratch / "page.html"
    explore(8).save(file)
    bench.compare("page size, KB", file.stat().st_size / 1000, most=200)
    try:
        with chromium() as browser:
            for name, fragment in VIEWS.items():
                page = browser.new_page(viewport={"width": 1440, "height": 900})
                page.goto(f"{file.as_uri()}#{fragment}")
                for move, stride in ("step", 1), ("jump", 91):
                    _time(bench, page, f"{name}: {move}", min(options.explorer_steps, 200), stride)
                page.close()
    except NoBrowser as reason:
        bench.say("time to draw a step", f"skipped: {reason}")


def _time(bench: Bench, page, label: str, count: int, stride: int) -> None:
    """Script and layout by the clock, then the main thread's CPU time, which includes paint."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    before = busy()
    times = page.evaluate(STEP, [count, stride])
    mean = 1000 * (busy() - before) / count
    expect(int(page.locator("#scrubber").input_value()), count * stride, label)
    slow = statistics.quantiles(times, n=20)[-1]
    bench.compare(f"{label}, frames, 95th centile", slow / FRAME, most=1)
    bench.compare(f"{label}, frames of CPU, mean", mean / FRAME, most=1)
