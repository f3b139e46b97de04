"""HTTP/2 beyond the yardstick's `h2c`: the instructions of a request, and memory while large bodies stream."""
import functools
import re
from pathlib import Path

from bench.harness import Bench, Failure, Sample, Server, Table, Workload, weir_servers
from bench.harness.processes import Command
from bench.harness.rounds import compare
from bench.yardstick.peers import servers
from bench.yardstick.topic import count_requests, plaintext_url

MIB = 1 << 20
STREAMS = 4


def total_instructions(bench: Bench, name: str, requests: int) -> int:
    def command(port: int, folder: Path) -> Command:
        transport = ["--io", "epoll"] if name == "weir_whole" else []  # Valgrind cannot follow io_uring
        return [bench.tool("valgrind"), "--tool=callgrind", f"--callgrind-out-file={folder}/profile",
                *servers(bench, "h2c")[name](port, folder), *transport]

    with Server(bench, name, command) as server:
        count_requests(bench.run([bench.tool("h2load"), "-c4", "-m16", "-n", requests, plaintext_url(server)]))
        server.process.terminate()
        server.process.wait()
        return int(re.findall(r"^(?:summary|totals): (\d+)", (server.folder / "profile").read_text(), re.M)[0])


def instructions(bench: Bench) -> Table:
    """The difference between a long and a short run leaves out the cost of starting and stopping."""
    bench.require("weir-http2")
    requests = 1600 if bench.quick else 32000

    def measure(name: str) -> Sample:
        extra = total_instructions(bench, name, 2 * requests) - total_instructions(bench, name, requests)
        return {"instructions": extra / requests}

    return compare(bench, "user-space instructions per HTTP/2 request, 4 connections of 16 streams",
                   {name: functools.partial(measure, name) for name in ("weir_epoll", "weir_whole", "h2o")},
                   ["instructions"], 1)


def stream(bench: Bench) -> Table:
    bench.require("weir-http2")
    mebibytes = 32 if bench.quick else 256

    def measure(name: str, echoes: bool) -> Sample:
        def command(port: int, folder: Path) -> Command:
            with open(folder / "body", "wb") as body:
                body.truncate(mebibytes * MIB)
            return weir_servers(bench, "http_server", "--root", folder)[name](port, folder)

        with Server(bench, name, command) as server:
            before, cpu_before = server.resident_bytes(), server.cpu_ns()
            site = f"http://127.0.0.1:{server.port}"
            target = ["-d", server.folder / "body", f"{site}/echo"] if echoes else [f"{site}/files/body"]
            report = bench.run([bench.tool("h2load"), "-m", STREAMS, "-n", STREAMS, *target])
            if f"({STREAMS * mebibytes * MIB}) data" not in report:
                raise Failure(f"{name} did not send it all:\n{report}")
            status = Path(f"/proc/{server.process.pid}/status").read_text()
            peak = int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) * 1024
            return {"peak_mib": peak / MIB, "growth_mib": max(0, peak - before) / MIB,
                    "cpu_us_per_mib": (server.cpu_ns() - cpu_before) / 1e3 / (STREAMS * mebibytes)}

    contenders = {f"{name} {'echo' if echoes else 'file'}": functools.partial(measure, name, echoes)
                  for name in ("weir", "weir_epoll") for echoes in (True, False)}
    return compare(bench, f"{STREAMS} HTTP/2 streams of {mebibytes} MiB at once", contenders,
                   ["peak_mib", "growth_mib", "cpu_us_per_mib"], 3)


WORKLOADS: dict[str, Workload] = {"h2c_instructions": instructions, "h2c_stream": stream}
