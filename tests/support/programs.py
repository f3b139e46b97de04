"""Runs the project's programs for a test, and fails it if one crashes, leaks or will not stop."""
import os
import re
import select
import signal
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("WEIR_BUILD", SOURCE / "build"))
PATIENCE = 30  # seconds; only a failing test waits this long
REPORT = re.compile(r"Sanitizer|runtime error:|\bleak(s|ed)?\b")


def is_built(name: str) -> bool:
    """Whether a program, or a module such as "weir-tls", is part of this build."""
    return name not in (BUILD / "skipped-programs.txt").read_text().split()


def program(name):
    """The path of an example, or of the tool "weir". Skips the test if a module that it needs is off."""
    path = BUILD / name if name == "weir" else BUILD / "examples" / name
    if path.exists():
        return path
    if not is_built(name):
        raise unittest.SkipTest(f"{name} needs a module that is off")
    raise AssertionError(f"{path} has not been built")


def assert_no_report(name, errors):
    if REPORT.search(errors):
        raise AssertionError(f"{name} reported:\n{errors}")


def run(name, *arguments, text=True, timeout=PATIENCE, **options):
    """Runs a program to its end, and returns the CompletedProcess. Options go to subprocess.run."""
    result = subprocess.run([program(name), *map(str, arguments)], capture_output=True, text=text,
                            timeout=timeout, **options)
    assert_no_report(name, result.stderr if text else result.stderr.decode(errors="replace"))
    return result


def wait_until(condition):
    """For what sends no event, such as a line in a file."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"it did not happen in {PATIENCE} s")
        time.sleep(0.01)


def receive_exactly(connection, size):
    data = bytearray()
    while len(data) < size:
        chunk = connection.recv(min(size - len(data), 1 << 20))
        if not chunk:
            raise AssertionError(f"the stream ended after {len(data)} of {size} bytes: {bytes(data[:200])!r}")
        data += chunk
    return bytes(data)


def receive_all(connection):
    """Everything up to the end of the stream."""
    return b"".join(iter(lambda: connection.recv(1 << 20), b""))


class Server:
    """An example server, listening once constructed: `with Server("echo_server", "--threads", 2) as server`.

    It takes a free port, unless `port` names one or is None. Options go to subprocess.Popen. In setUp, use
    self.enterContext(Server(...)), and in setUpClass, cls.enterClassContext(Server(...)). A `launcher` is a command
    that execs the rest of its words.
    """

    def __init__(self, name, *arguments, port=0, launcher=(), **options):
        self.name = name
        command = [*launcher, program(name), *map(str, arguments), *([] if port is None else ["--port", str(port)])]
        self._errors = tempfile.TemporaryFile()
        self._final_errors = None
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=self._errors, bufsize=0, **options)
        try:
            line = self.read_line()
            if not line.startswith("listening on "):
                raise AssertionError(f"{name} printed {line!r}, and on stderr:\n{self.errors()}")
        except BaseException:
            self.kill()
            raise
        self.address = line.removeprefix("listening on ")
        match = re.match(r"\[?(.*?)\]?:(\d+)", self.address)
        self.host, self.port = (match[1], int(match[2])) if match else (None, None)

    def read_line(self):
        """The next line of stdout, without its ending."""
        line = b""
        deadline = time.monotonic() + PATIENCE
        while not line.endswith(b"\n"):
            ready = select.select([self.process.stdout], [], [], max(0, deadline - time.monotonic()))[0]
            byte = self.process.stdout.read(1) if ready else b""
            if not byte:
                raise AssertionError(f"{self.name} printed only {line!r}, and on stderr:\n{self.errors()}")
            line += byte
        return line.decode().rstrip("\n")

    def errors(self):
        """What it has written to stderr so far."""
        if self._final_errors is not None:
            return self._final_errors
        descriptor = self._errors.fileno()
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode(errors="replace")

    def connect(self):
        connection = socket.create_connection((self.host, self.port), timeout=PATIENCE)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return connection

    def descriptors(self):
        return len(os.listdir(f"/proc/{self.process.pid}/fd"))

    def resident_bytes(self):
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._final_errors = self.errors()
        self.process.stdout.close()
        self._errors.close()

    def stop(self, by=signal.SIGTERM):
        """Asks it to stop. It must exit with 0, and report no leak or sanitizer finding."""
        self.process.send_signal(by)
        try:
            status = self.process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            status = "no status: it would not stop"
        self.kill()
        if status != 0:
            raise AssertionError(f"{self.name} ended with {status}:\n{self.errors()}")
        assert_no_report(self.name, self.errors())

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        if self._final_errors is None:
            self.stop()
