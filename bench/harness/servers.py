"""Starts servers on a core of their own, loads them from another over loopback, and compares their CPU time."""
import contextlib
import functools
import os
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from bench.harness.processes import LOAD_CORE, SERVER_CORE, Bench, Command, Failure, Missing, Sample, pin_to
from bench.harness.rounds import Table, compare

# Given a port and a scratch folder, returns the command of a server that listens on 127.0.0.1 at that port.
# The command must be the server's own process. May raise Missing.
ServerSpec = Callable[[int, Path], Command]

TRANSPORTS = ("epoll", "epoll-lt", "io_uring", "poll")
USUAL_COLUMNS = ("cpu_ns", "user_ns", "rate", "busy", "p50_us", "p99_us")
START_SECONDS = 60
JVM_WARM_UP_SECONDS = 8


def weir_servers(bench: Bench, example: str, *arguments: object,
                 transports: Sequence[str] = TRANSPORTS) -> dict[str, ServerSpec]:
    """An example with one loop: "weir" as it ships, and then on each transport."""
    program = bench.example(example)

    def command(transport: str, port: int, folder: Path) -> Command:
        return [program, "--port", port, "--threads", 1, "--io", transport, *arguments]

    return {"weir" if transport == "auto" else f"weir_{transport}": functools.partial(command, transport)
            for transport in ("auto", *transports)}


def free_port() -> int:
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        return int(holder.getsockname()[1])


class Server:
    """A server that accepts connections, from its construction to the end of its `with` block."""

    def __init__(self, bench: Bench, name: str, spec: ServerSpec, core: int | None = SERVER_CORE,
                 udp: bool = False) -> None:
        self.bench, self.name, self.port, self.udp = bench, name, free_port(), udp
        with contextlib.ExitStack() as stack:
            self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            command = [str(word) for word in spec(self.port, self.folder)]
            self.is_jvm = Path(command[0]).name == "java"
            errors = stack.enter_context(open(self.folder / "stderr", "w"))
            environment = {key: value for key, value in os.environ.items() if not key.startswith("WEIR_")}
            self.started = time.monotonic()
            self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors, env=environment,
                                            preexec_fn=pin_to(core))
            stack.callback(self.process.wait)
            stack.callback(self.process.kill)
            self._await_listening()
            self._clean_up = stack.pop_all()

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *exception: object) -> None:
        self._clean_up.close()

    def _is_listening(self) -> bool:
        if self.udp:
            return f":{self.port:04X} 00000000:0000" in Path("/proc/net/udp").read_text()
        with contextlib.suppress(ConnectionRefusedError), self.connect():
            return True
        return False

    def _await_listening(self) -> None:
        while self.process.poll() is None and time.monotonic() < self.started + START_SECONDS:
            if self._is_listening():
                return
            time.sleep(0.0002)
        errors = (self.folder / "stderr").read_text().strip()
        if "uring" in self.name:  # kernels and sandboxes may forbid it
            raise Missing("it did not start: " + errors.partition("\n")[0])
        raise Failure(f"{self.name} did not start: {errors}")

    def connect(self) -> socket.socket:
        return socket.create_connection(("127.0.0.1", self.port), timeout=START_SECONDS)

    def resident_bytes(self) -> int:
        rollup = Path(f"/proc/{self.process.pid}/smaps_rollup").read_text()
        return int(re.findall(r"Rss: +(\d+)", rollup)[0]) * 1024

    def cpu_ns(self) -> int:
        """The exact CPU time of all its threads, from the clock that clock_getcpuclockid would name."""
        return time.clock_gettime_ns(~self.process.pid << 3 | 2)

    def _usage(self) -> tuple[int, ...]:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return time.monotonic_ns(), self.cpu_ns(), int(fields[11]), int(fields[12])

    def load(self, *arguments: object, seconds: float) -> Sample:
        """Runs the yardstick's load generator against it: see load.c for the arguments."""
        spin = ["--spin"] if LOAD_CORE != SERVER_CORE else []
        return self.bench.sample([self.bench.program("yardstick", "load"), *arguments, *spin, "--port", self.port,
                                  "--server-pid", self.process.pid, "--warm-up", min(0.1, seconds / 4),
                                  "--seconds", seconds], LOAD_CORE)

    def drive(self, command: Command, count_messages: Callable[[str], float]) -> Sample:
        """Runs any client against it. `count_messages` reads the client's output, and may raise Failure."""
        before = self._usage()
        output = self.bench.run(command, LOAD_CORE)
        wall_ns, cpu_ns, user_ticks, system_ticks = (end - start for start, end in zip(before, self._usage()))
        messages = count_messages(output)
        if not messages:
            raise Failure(f"{self.name} answered nothing:\n{output}")
        return {"cpu_ns": cpu_ns / messages, "user_share": user_ticks / max(1, user_ticks + system_ticks),
                "rate": messages * 1e9 / wall_ns, "busy": cpu_ns / wall_ns}


def warm_up(server: Server, measure: Callable[[Server], Sample]) -> None:
    """A JVM gets many runs, so that it compiles the paths that open and close connections too."""
    until = time.monotonic() + (JVM_WARM_UP_SECONDS if server.is_jvm else 0)
    measure(server)
    while time.monotonic() < until:
        measure(server)


def compare_servers(bench: Bench, title: str, specs: Mapping[str, ServerSpec], measure: Callable[[Server], Sample],
                    columns: Sequence[str] = USUAL_COLUMNS, most_rounds: int = 60, fresh: bool = False,
                    udp: bool = False) -> Table:
    """Compares servers under one load. They stay up and warm, or with `fresh` each sample has a new process."""
    def measure_fresh(name: str) -> Sample:
        with Server(bench, name, specs[name], udp=udp) as server:
            return measure(server)

    contenders: dict[str, Callable[[], Sample]] = {}
    skipped = {}
    with contextlib.ExitStack() as stack:
        for name in specs:
            if bench.only_servers and name not in bench.only_servers:
                continue
            if fresh:
                contenders[name] = functools.partial(measure_fresh, name)
                continue
            try:
                server = stack.enter_context(Server(bench, name, specs[name], udp=udp))
            except Missing as missing:
                skipped[name] = str(missing)
                continue
            if not bench.quick:
                warm_up(server, measure)
            contenders[name] = functools.partial(measure, server)
        table = compare(bench, title, contenders, columns, most_rounds)
    table.skipped |= skipped
    return table
