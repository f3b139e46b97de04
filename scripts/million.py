"""Opens a million loopback connections from `weir load` to echo_server, and says what they cost.

Each connection makes one checked exchange and is then held, while a few more stay busy.
"""
import argparse
import contextlib
import ctypes
import json
import os
import re
import resource
import selectors
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

MIB = 1 << 20
PAIR_BYTES = 11 * 1024  # both ends of a connection, nearly all of it in the kernel
TLS_PAIR_BYTES = 2 * 1024  # more, for compact TLS
SPARE_DESCRIPTORS = 200
PER_SOURCE_ADDRESS = 20000  # below the default range of 28,232 ports
BUSY_CONNECTIONS = 16
MOST_PROCESSES = 250  # of each kind: each has an address 127.x.x.N
PR_SET_PDEATHSIG = 1


class Failure(Exception):
    pass


def number_after(path: str, label: str) -> int:
    return int(re.findall(label + r"\s+(\d+)", Path(path).read_text())[0])


def kernel_bytes() -> int:
    """The machine's slabs and socket buffers, so other programs' sockets count too."""
    return (number_after("/proc/meminfo", "Slab:") * 1024 +
            number_after("/proc/net/sockstat", "TCP:.* mem") * resource.getpagesize())


def check_memory(total: int, tls: bool) -> None:
    each = PAIR_BYTES + tls * TLS_PAIR_BYTES
    free, needed = number_after("/proc/meminfo", "MemAvailable:") * 1024, total * each
    if free < needed:
        raise Failure(f"{total:,} connections need about {needed // MIB:,} MiB, and {free // MIB:,} MiB "
                      f"are free: try CONNECTIONS={free * 9 // 10 // each}")


def make_tls_flags(folder: str) -> tuple[list[str], list[str]]:
    """Makes a certificate, and returns the flags for a server and for a load."""
    cert, key = f"{folder}/cert.pem", f"{folder}/key.pem"
    made = subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc",
                           "-subj", "/CN=localhost", "-out", cert, "-keyout", key], capture_output=True, text=True)
    if made.returncode:
        raise Failure(f"openssl could not make a certificate: {made.stderr.strip()}")
    return ["--cert", cert, "--key", key, "--tls-compact"], ["--tls", "--cacert", cert, "--name", "localhost"]


def shares(total: int, most: int) -> list[int]:
    """Cuts `total` into as few even parts as possible."""
    count = -(-total // most)
    return [total * (i + 1) // count - total * i // count for i in range(count)]


def show(progress: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{progress}\033[K", end="", file=sys.stderr, flush=True)


def step(text: str) -> None:
    show("")
    print(text, file=sys.stderr, flush=True)


class Child:
    """A process whose stdout and stderr are read together. It dies with this one, however that ends."""

    def __init__(self, *command: object) -> None:
        self.name = Path(str(command[0])).name
        self.output = ""
        self.may_end = False
        self.process = subprocess.Popen(
            list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True,
            preexec_fn=lambda: ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL))

    def has_ended(self) -> bool:
        return self.process.returncode is not None

    def stop(self) -> None:
        self.may_end = True
        self.process.terminate()

    def connected(self) -> int:
        return int((re.findall(r"connected (\d+) of", self.output) or [0])[-1])

    def figures(self) -> dict[str, float]:
        return dict(json.loads(self.output.splitlines()[-1]))

    def own_bytes(self) -> int:
        return number_after(f"/proc/{self.process.pid}/smaps_rollup", "Anonymous:") * 1024

    def cpu_seconds(self) -> float:
        return time.clock_gettime(~self.process.pid << 3 | 2)  # the clock that clock_getcpuclockid would name

    def sockets(self) -> int:
        with os.scandir(f"/proc/{self.process.pid}/fd") as entries:
            return sum(os.readlink(entry).startswith("socket:") for entry in entries)


class Children(contextlib.AbstractContextManager["Children"]):
    def __init__(self) -> None:
        self.all: list[Child] = []
        self.selector = selectors.DefaultSelector()

    def __exit__(self, *exception: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        for child in self.all:
            child.process.kill()
        for child in self.all:
            child.process.communicate()

    def start(self, *command: object) -> Child:
        child = Child(*command)
        self.all.append(child)
        assert child.process.stdout
        self.selector.register(child.process.stdout, selectors.EVENT_READ, child)
        return child

    def wait(self, is_done: Callable[[], bool], progress: Callable[[], str] = str) -> None:
        """Reads what the children print until `is_done`. Any that fails, or ends too soon, fails the run."""
        while not is_done():
            show(progress())
            for key, _ in self.selector.select(0.1):
                child: Child = key.data
                data = os.read(key.fd, 1 << 16)
                child.output += data.decode(errors="replace")
                if not data:
                    self.selector.unregister(key.fileobj)
                    if child.process.wait() or not child.may_end:
                        words = re.sub(r"(?m)^(connected|holding) .*\n", "", child.output).strip()
                        raise Failure(f"{child.name} ended with {child.process.returncode}: {words}")


class Run:
    def __init__(self, arguments: argparse.Namespace, children: Children, folder: str) -> None:
        self.arguments, self.children = arguments, children
        self.server_flags, self.load_flags = make_tls_flags(folder) if arguments.tls else ([], [])
        self.total: int = arguments.connections
        self.servers: list[Child] = []
        self.loads: list[Child] = []
        self.figures: dict[str, float] = {"connections": self.total}
        first, _, last = arguments.ports.partition("-")
        limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        self.per_process = limit - SPARE_DESCRIPTORS - (int(last or first) - int(first) + 1)
        if min(self.per_process, PER_SOURCE_ADDRESS) * MOST_PROCESSES // 2 < self.total:
            raise Failure(f"a limit of {limit} descriptors is too low: see `weir doctor --connections {self.total}`")
        self.shares = shares(self.total, self.per_process)

    @staticmethod
    def host(is_source: bool, index: int) -> str:
        """The process id keeps runs apart, and away from the ports of an earlier run that are in TIME_WAIT."""
        return f"127.{2 + os.getpid() // 256 % 100 * 2 + is_source}.{os.getpid() % 256}.{index + 1}"

    def load(self, server: int, *flags: object) -> Child:
        return self.children.start(self.arguments.build / "weir", "load", "--json", "--timeout", 60, "--to",
                                   f"{self.host(False, server)}:{self.arguments.ports}", *self.load_flags, *flags)

    def start_servers(self) -> None:
        step(f"Starting echo_server on ports {self.arguments.ports}, in {len(self.shares)} processes")
        self.servers = [self.children.start(self.arguments.build / "examples/echo_server", "--threads", 1, "--host",
                                            self.host(False, index), "--ports", self.arguments.ports,
                                            *self.server_flags)
                        for index in range(len(self.shares))]
        self.children.wait(lambda: all("listening on" in server.output for server in self.servers))

    def connected(self) -> int:
        return sum(load.connected() for load in self.loads)

    def open(self) -> None:
        step(f"Opening {self.total:,} connections")
        listeners = sum(server.sockets() for server in self.servers)
        user, kernel, began = sum(server.own_bytes() for server in self.servers), kernel_bytes(), time.monotonic()
        cores, asked = len(os.sched_getaffinity(0)), 0

        def progress() -> str:
            return f"{self.connected():,} of {self.total:,} open, {time.monotonic() - began:.0f} s"

        for server, share in enumerate(self.shares):
            for count in shares(share, PER_SOURCE_ADDRESS):
                # More at once would only queue for the cores, and the latency would measure that.
                self.children.wait(lambda: asked - self.connected() <= (cores - 1) * count, progress)
                self.loads.append(self.load(server, "--from", self.host(True, len(self.loads)), "--idle",
                                            "--connections", count, "--seconds", 86400, "--progress"))
                asked += count
        self.children.wait(lambda: self.connected() == self.total, progress)
        own = sum(server.own_bytes() for server in self.servers)
        self.figures |= {
            "open_seconds": time.monotonic() - began, "servers": len(self.servers), "loads": len(self.loads),
            "user_bytes": (own - user) / self.total, "user_mib": own / MIB,
            "kernel_bytes": (kernel_bytes() - kernel) / self.total}
        held = sum(server.sockets() for server in self.servers) - listeners
        if held != self.total:
            raise Failure(f"the servers hold {held:,} connections, and not {self.total:,}")

    def hold(self) -> None:
        seconds: float = self.arguments.seconds / 2
        step(f"Holding them for {seconds:g} s idle, then {seconds:g} s with {BUSY_CONNECTIONS} more that are busy")
        cpu, began = sum(server.cpu_seconds() for server in self.servers), time.monotonic()
        self.children.wait(lambda: time.monotonic() >= began + seconds)
        cpu = sum(server.cpu_seconds() for server in self.servers) - cpu
        self.figures["idle_cpu_percent"] = 100 * cpu / (time.monotonic() - began)
        busy = self.load(0, "--connections", BUSY_CONNECTIONS, "--seconds", seconds)
        busy.may_end = True
        self.children.wait(busy.has_ended)
        self.figures |= {f"busy_{key}": busy.figures()[key] for key in ("rate", "p50_us", "p99_us", "max_us")}

    def close(self) -> None:
        step("Closing them")
        began = time.monotonic()
        for done, load in enumerate(self.loads):
            load.stop()
            self.children.wait(load.has_ended, lambda: f"{self.total * done // len(self.loads):,} closed")
        for server in self.servers:
            server.stop()
        self.children.wait(lambda: all(server.has_ended() for server in self.servers))
        self.figures |= {"close_seconds": time.monotonic() - began,
                         "checked": sum(load.figures()["exchanges"] for load in self.loads),
                         "first_p99_us": max(load.figures()["p99_us"] for load in self.loads)}
        show("")


REPORT = """
connections    {connections:,}, from {loads} load processes to {servers} servers; {checked:,} replies checked
time           {open_seconds:.1f} s to open, {close_seconds:.1f} s to close
user memory    {user_bytes:,.0f} bytes a connection, in the servers; {user_mib:,.0f} MiB in all
kernel memory  {kernel_bytes:,.0f} bytes a connection, both ends together
idle servers   {idle_cpu_percent:.2f}% of one core
first reply    p99 {first_p99_us:,.0f} us, in the slowest load process
busy beside    {busy_rate:,.0f} a second, p50 {busy_p50_us:,.0f} us, p99 {busy_p99_us:,.0f} us"""


def count(text: str) -> int:
    value = int(text.replace(",", ""))
    if value < 1:
        raise ValueError
    return value


def port_range(text: str) -> str:
    if not re.fullmatch(r"\d+(-\d+)?", text.strip()):
        raise ValueError
    return text.strip()


def main() -> int:
    parser = argparse.ArgumentParser(prog="make million", description=__doc__)
    parser.add_argument("--connections", type=count, default=1000000)
    parser.add_argument("--seconds", type=float, default=10, help="how long to hold them (10)")
    parser.add_argument("--ports", type=port_range, default="8000-8100")
    parser.add_argument("--tls", action="store_true", help="encrypt them, with compact TLS at both ends")
    parser.add_argument("--json", action="store_true", help="print the figures as one line of JSON")
    parser.add_argument("--build", type=Path, default=Path(__file__).resolve().parents[1] / "build")
    arguments = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with tempfile.TemporaryDirectory() as folder, Children() as children:
            check_memory(arguments.connections, arguments.tls)
            run = Run(arguments, children, folder)
            run.start_servers()
            run.open()
            run.hold()
            run.close()
    except (Failure, OSError) as failure:
        step(f"million: {failure}")
        return 1
    except KeyboardInterrupt:
        step("million: interrupted; its processes have ended")
        return 130
    print(json.dumps(run.figures) if arguments.json else REPORT.format(**run.figures))
    return 0


if __name__ == "__main__":
    sys.exit(main())
