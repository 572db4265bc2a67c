"""Firefox and WebKitGTK, which Playwright can drive only in builds of its own.

Both drivers have `find_elements` and `execute_script`. Each browser has a proxy that refuses
every connection, so that it reaches no host but this one.
"""

import json
import os
import socket
import subprocess
from collections.abc import Callable
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, NamedTuple

import psutil
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.client_config import ClientConfig

from tests.support.process import wait_until
from tests.support.programs import required
from tools.programs import FIREFOX, WEBKIT, XVFB

HERE = "127.0.0.1"
# The middle of an element, if a click there would reach it. The table ignores clicks after each answer.
REACHABLE_POINT = """
const element = document.querySelector(SELECTOR);
if (!element || document.querySelector(".deaf")) return null;
element.scrollIntoView({ block: "nearest" });
const { x, y, width, height } = element.getBoundingClientRect();
const point = [Math.round(x + width / 2), Math.round(y + height / 2)];
return element.contains(document.elementFromPoint(...point)) ? point : null;
"""


class Browser(NamedTuple):
    driver: Any
    open: Callable[[str], None]
    click_at: Callable[[int, int], None]

    def read(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def find(self, selector):
        return self.driver.find_elements("css selector", selector)

    def try_click(self, selector):
        """By the mouse's place, since neither driver will click an SVG element."""
        if point := self.driver.execute_script(REACHABLE_POINT.replace("SELECTOR", json.dumps(selector))):
            self.click_at(*point)
        return bool(point)

    def click(self, selector):
        wait_until(lambda: self.try_click(selector))


@contextmanager
def _refusing_port():
    with socket.socket() as bound:
        bound.bind((HERE, 0))
        yield bound.getsockname()[1]


def _answers(port):
    with socket.socket() as probe:
        return probe.connect_ex((HERE, port)) == 0


@contextmanager
def _running(command, folder, stdout=subprocess.DEVNULL, **settings):
    """With a home of its own. It ends together with all that it has started."""
    kept = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    with psutil.Popen(command, env=kept | homes | settings, stdout=stdout) as process:
        try:
            yield process
        finally:
            family = [*process.children(recursive=True), process]
            for end in (psutil.Process.terminate, psutil.Process.kill):
                for each in family:
                    with suppress(psutil.NoSuchProcess):
                        end(each)
                _, family = psutil.wait_procs(family, timeout=1)


@contextmanager
def firefox(folder):
    program = required(FIREFOX)
    with _refusing_port() as proxy:
        preferences = {
            "marionette.port": 0,
            "network.proxy.type": 1,
            **{f"network.proxy.{scheme}": f'"{HERE}"' for scheme in ("http", "ssl")},
            **{f"network.proxy.{scheme}_port": proxy for scheme in ("http", "ssl")},
            "network.proxy.failover_direct": "false",
            "network.proxy.allow_bypass": "false",
            "network.dns.forceResolve": f'"{HERE}"',
            "network.dns.native_https_query": "false",
            "network.trr.mode": 5,
            "network.captive-portal-service.enabled": "false",
            "network.connectivity-service.enabled": "false",
        }
        (folder / "user.js").write_text("".join(f'user_pref("{k}", {v});\n' for k, v in preferences.items()))
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", str(folder)]
        with _running(command, folder, MOZ_CRASHREPORTER_DISABLE="1"):
            chosen = folder / "MarionetteActivePort"
            port = int(wait_until(lambda: chosen.exists() and chosen.read_text()))
            driver = Marionette(HERE, port)
            driver.start_session()

            def click_at(x, y):
                mouse = driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
                mouse.pointer_move(x, y).click().perform()

            try:
                yield Browser(driver, driver.navigate, click_at)
            finally:
                driver.cleanup()


@contextmanager
def webkit(folder):
    program, xvfb = required(WEBKIT), required(XVFB)
    with ExitStack() as stack:
        screen = stack.enter_context(
            _running([xvfb, "-displayfd", "1", "-nolisten", "tcp"], folder, subprocess.PIPE)
        )
        display = f":{int(screen.stdout.readline())}"
        proxy = f"{HERE}:{stack.enter_context(_refusing_port())}"
        with _refusing_port() as port:
            command = [program, f"--host={HERE}", f"--port={port}"]
        settings = {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        stack.enter_context(_running(command, folder, **settings))
        wait_until(lambda: _answers(port))
        options = webdriver.WebKitGTKOptions()
        options.proxy = Proxy(
            {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy, "noProxy": [HERE]}
        )
        direct = ClientConfig(f"http://{HERE}:{port}", proxy=Proxy({"proxyType": "direct"}), timeout=60)
        driver = webdriver.Remote(direct.remote_server_addr, options=options, client_config=direct)
        stack.callback(driver.command_executor.close)

        def click_at(x, y):
            mouse = ActionBuilder(driver, duration=0)
            mouse.pointer_action.move_to_location(x, y).click()
            mouse.perform()

        yield Browser(driver, driver.get, click_at)
