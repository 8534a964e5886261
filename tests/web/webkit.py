"""Safari's engine, through WebDriver. It has no fingers, so a mouse stands in for them."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager, suppress

from tests.web.visitor import Visitor

HAS_WEBKIT = all(map(shutil.which, ("WebKitWebDriver", "xvfb-run")))
_KEYS = {"Enter": "\ue007"}
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class WebKit(Visitor):
    def __init__(self, port):
        self.tab, self._address = self, f"http://127.0.0.1:{port}/session"
        self._address += (
            "/" + self.post("", capabilities={"alwaysMatch": {"timeouts": {"script": 60_000}}})["sessionId"]
        )

    def post(self, path, **body):
        with _DIRECT.open(self._address + path, json.dumps(body).encode(), timeout=120) as reply:
            return json.load(reply)["value"]

    def evaluate(self, script):
        return self.post("/execute/sync", script=f"return ({script})", args=[])

    def visit(self, address):
        self.post("/url", url=address)

    def reload(self):
        self.post("/refresh")

    def press_at(self, x, y):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.post("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def type(self, *keys):
        for key in keys:
            self.wait_until_settled()
            steps = [{"type": kind, "value": _KEYS.get(key, key)} for kind in ("keyDown", "keyUp")]
            self.post("/actions", actions=[{"type": "key", "id": "keyboard", "actions": steps}])


@contextmanager
def webkit():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"]
    with subprocess.Popen(command, start_new_session=True) as driver:
        try:
            while driver.poll() is None:
                with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield WebKit(port)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)
