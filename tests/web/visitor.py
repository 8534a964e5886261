"""A real `sim play`, and a person who uses its page by touch, mouse or keyboard."""

import json
import re
import signal
import subprocess
from contextlib import contextmanager

from tests.experiments.kinds import SIM

PHONE, SHORT_PHONE, PHONE_ON_ITS_SIDE, DESKTOP = (390, 720), (375, 553), (667, 331), (1280, 800)
PHONES = PHONE, SHORT_PHONE, PHONE_ON_ITS_SIDE
# The wait against double taps is skipped, or else never ends until `settled()`, so that no test rests on the clock.
_NO_WAIT = """(() => {
    const timer = setTimeout;
    window.setTimeout = (end, time, ...more) => {
        if (time !== 450) return timer(end, time, ...more);
        if (window.isHolding) window.settled = end;
        else queueMicrotask(end); // even a timer of 0 would swallow a press that came just before it
    };
})()"""
PATIENCE = 300  # seconds, since the server may be compiling on a busy machine
_KEY_CODES = {"Enter": 13, "Escape": 27, " ": 32, "ArrowLeft": 37, "ArrowRight": 39, "ArrowDown": 40, "Tab": 9}


@contextmanager
def open_table(folder, *flags, errors=None):
    """Yields the address, and for a shared table the guests' link too. Ctrl-C must close it quietly."""
    command = [*SIM, "play", "--no-browser", "--save", folder, *flags]
    interruptible = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}  # a background job's is not
    pipes = {"stdout": subprocess.PIPE, "stderr": errors, "text": True}
    with subprocess.Popen(list(map(str, command)), **pipes, **interruptible) as server:
        try:
            address = server.stdout.readline().strip()
            # This machine's own network is left alone.
            yield (
                (address, re.sub("//[^:]+", "//127.0.0.1", server.stdout.readline().strip()))
                if "--share" in flags
                else address
            )
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0


class Visitor:
    def __init__(self, tab, size):
        self.tab, self.has_fingers = tab, size in PHONES
        width, height = size
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": self.has_fingers}
        tab.call("Emulation.setDeviceMetricsOverride", **metrics)
        tab.call("Emulation.setTouchEmulationEnabled", enabled=self.has_fingers)
        if not hasattr(tab, "skips_waits"):
            tab.skips_waits = tab.call("Page.addScriptToEvaluateOnNewDocument", source=_NO_WAIT)

    def visit(self, address):
        self.tab.load("Page.navigate", url=address)

    def reload(self):
        assert not self.tab.errors()
        self.tab.load("Page.reload")

    def wait_for(self, selector):
        found = f"document.querySelector({json.dumps(selector)})"
        watch = f"""new Promise((resolve) => {{
            const end = Date.now() + 20000;
            const look = () => ({found} || Date.now() > end ? resolve(Boolean({found})) : setTimeout(look, 5));
            look();
        }})"""
        assert any(self.tab.evaluate(watch) for _ in range(PATIENCE // 20)), f"no {selector} in: {self.texts('body')}"

    def texts(self, selector, attribute=None):
        read = f"each.getAttribute({json.dumps(attribute)})" if attribute else "each.innerText"
        return self.tab.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map((each) => {read})")

    def press(self, selector):
        """At a point of it that nothing covers, as a finger must."""
        self.wait_for(selector)
        self.wait_until_settled()
        point = self.tab.evaluate(f"""(() => {{
            const target = document.querySelector({json.dumps(selector)});
            target.scrollIntoView({{block: "center"}});
            const box = target.getBoundingClientRect();
            const spots = [[0.5, 0.5], [0.2, 0.3]].map(([x, y]) => [box.x + x * box.width, box.y + y * box.height]);
            return spots.find((spot) => target.contains(document.elementFromPoint(...spot)));
        }})()""")
        assert point, f"{selector} is covered"
        self.press_at(*point)
        return point

    def wait_until_settled(self):
        if not self.tab.evaluate("window.isHolding"):
            self.wait_for("body:not([data-settling])")

    def press_at(self, x, y):
        if self.has_fingers:
            self.tab.evaluate(
                "window.clicked = new Promise((done) => addEventListener('click', () => done(), true)), 0"
            )
            self.tab.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
            self.tab.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
            self.tab.evaluate("clicked")  # a tap becomes a click a little later
        else:
            for kind in ("mousePressed", "mouseReleased"):
                self.tab.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def press_button(self, label):
        return self.press(f"[data-key={json.dumps(label, ensure_ascii=False)}]:enabled")

    def type(self, *keys, is_held=False):
        for key in keys:
            self.wait_until_settled()
            text = {"text": "\r" if key == "Enter" else key} if len(key) == 1 or key == "Enter" else {}
            code = _KEY_CODES.get(key, 0)
            self.tab.call(
                "Input.dispatchKeyEvent",
                type="keyDown",
                key=key,
                windowsVirtualKeyCode=code,
                autoRepeat=is_held,
                **text,
            )
            self.tab.call("Input.dispatchKeyEvent", type="keyUp", key=key, windowsVirtualKeyCode=code)

    def set(self, *selectors):
        """Press these in the settings."""
        self.press("#settings")
        for selector in selectors:
            self.press(f"dialog {selector}")
        self.press_button("Close")
        self.wait_for("body:not(:has(dialog))")

    def wait_for_turn(self):
        """Returns whether the game goes on."""
        self.wait_for("[data-state=you], [data-state=over]")
        return self.texts(".game", "data-state") == ["you"]

    def out_of_sight(self, selector):
        """Those that reach off the screen, or that a finger could reach nowhere."""
        return self.tab.evaluate(f"""[...document.querySelectorAll({json.dumps(selector)})].filter((each) => {{
            const box = each.getBoundingClientRect();
            const spot = (x, y) => [box.x + x * box.width, box.y + y * box.height];
            const spots = [0.1, 0.5, 0.9].flatMap((x) => [spot(x, 0.15), spot(x, 0.5)]);
            const isOff = box.x < -1 || box.y < -1 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1;
            return isOff || !spots.some((spot) => each.contains(document.elementFromPoint(...spot)));
        }}).map((each) => each.getAttribute("aria-label") ?? each.innerText)""")

    def overflows(self):
        return self.tab.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
