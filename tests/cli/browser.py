"""Headless Chromium, driven through the DevTools protocol on a pair of pipes."""

import fcntl
import json
import os
import select
import shutil
import signal
import tempfile

from support import TIMEOUT_SECONDS

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --remote-debugging-pipe""".split()
COMMANDS, REPLIES = 3, 4  # the descriptors on which Chromium expects them


def pipe():
    """Both ends lie above those two, so that setting up one can't close the other."""
    ends = os.pipe()
    moved = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, REPLIES + 1) for end in ends]
    for end in ends:
        os.close(end)
    return moved


class Browser:
    """One tab. `faults` collects the page's exceptions, and what its policy refused."""

    def __enter__(self):
        program = shutil.which("chromium")
        assert program, "chromium is not on the PATH: run scripts/setup"
        self.profile = tempfile.TemporaryDirectory(prefix="aleri2ccl-", ignore_cleanup_errors=True)
        (theirs_in, self.commands), (self.replies, theirs_out) = pipe(), pipe()
        flags = [*FLAGS, f"--user-data-dir={self.profile.name}"] + ["--no-sandbox"] * (os.geteuid() == 0)
        actions = [
            (os.POSIX_SPAWN_DUP2, theirs_in, COMMANDS),
            (os.POSIX_SPAWN_DUP2, theirs_out, REPLIES),
            (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0),
        ]
        self.pid = os.posix_spawn(program, [program, *flags], os.environ, file_actions=actions, setsid=True)
        os.close(theirs_in)
        os.close(theirs_out)
        self.unread, self.session, self.faults = b"", {}, []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in "Page", "Runtime", "Log":
            self.call(f"{domain}.enable")
        return self

    def __exit__(self, *_):
        os.killpg(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        os.close(self.commands)
        os.close(self.replies)
        self.profile.cleanup()

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.replies], [], [], TIMEOUT_SECONDS)[0], "Chromium does not answer"
            more = os.read(self.replies, 1 << 20)
            assert more, "Chromium has ended"
            self.unread += more
        text, _, self.unread = self.unread.partition(b"\0")
        message = json.loads(text)
        if message.get("method") in ("Runtime.exceptionThrown", "Log.entryAdded"):
            self.faults.append(message["params"])
        return message

    def call(self, method, **params):
        os.write(
            self.commands,
            json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode() + b"\0",
        )
        while "id" not in (reply := self.receive()):
            pass
        assert "result" in reply, reply
        return reply["result"]

    def open(self, path):
        self.call("Page.navigate", url=path.as_uri())
        while self.evaluate("location.href + ' ' + document.readyState") != f"{path.as_uri()} complete":
            self.evaluate("new Promise((done) => setTimeout(done, 10))")

    def evaluate(self, script):
        reply = self.call("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def texts(self, selector):
        """Of what is visible. It waits for the first to be there."""
        return self.evaluate(
            f"""(async () => {{
                const find = () => [...document.querySelectorAll({json.dumps(selector)})];
                while (!find().length) await new Promise((done) => setTimeout(done, 10));
                return find().filter((node) => node.checkVisibility()).map((node) => node.textContent);
            }})()"""
        )

    def click(self, selector):
        event = "new MouseEvent('click', {bubbles: true})"
        self.evaluate(f"document.querySelector({json.dumps(selector)}).dispatchEvent({event})")

    def enter(self, name, value):
        field = f"document.getElementById('{name}')"
        self.evaluate(f"{field}.value = {json.dumps(value)}; {field}.dispatchEvent(new Event('input'))")
