"""Tasks and writes from other threads, many timers and channels, thread counts, and how costs grow with size."""
import functools
import os
import re
import resource
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from bench.harness import Bench, Sample, Server, Table, Workload, compare, compare_programs, weir_servers
from bench.harness.processes import SERVER_CORE, Command

ROUND_SECONDS = 0.2
CHANNEL_WORK = 1000000  # WORK in channels.c


def handoff(what: str, bench: Bench) -> Table:
    count = 10000 if bench.quick else 2000000
    commands: dict[str, Callable[[], Command]] = {
        "weir": lambda: [bench.program("loop", "handoff"), what, count],
        "libuv": lambda: [bench.program("loop", "handoff_libuv"), what, count],
        "netty": lambda: [*bench.java(Path(__file__).with_name("Handoff.java")), what, count]}
    return compare_programs(bench, f"{count:,} {what} handed to a loop by another thread", commands,
                            ["ns_per_op", "cpu_ns_per_op"])


def timers(bench: Bench) -> Table:
    count = 10000 if bench.quick else 1000000
    commands: dict[str, Callable[[], Command]] = {
        "weir": lambda: [bench.program("loop", "timers"), count],
        "libuv": lambda: [bench.program("loop", "timers_libuv"), count]}
    return compare_programs(bench, f"each of {count:,} timers on one loop", commands,
                            ["start_and_fire_ns", "start_ns", "restart_ns", "stop_ns", "bytes"], core=SERVER_CORE)


def channel_counts(bench: Bench) -> Sequence[int]:
    return (1000, 10000) if bench.quick else (10000, 100000, 1000000)


def channels(bench: Bench) -> Table:
    def command(count: int) -> Command:
        return [bench.program("loop", "channels"), count]

    return compare_programs(bench, "one loop with this many socketless channels: the cost for each",
                            {f"weir {count:,}": functools.partial(command, count) for count in channel_counts(bench)},
                            ["event_ns", "timer_ns", "broadcast_ns", "bytes"], core=SERVER_CORE)


def channel_instructions(bench: Bench) -> Table:
    """Time grows once the channels no longer fit in the cache. This shows whether the work itself does."""
    kinds = ("event", "timer", "broadcast")
    table = Table("one loop with this many socketless channels: instructions for each", kinds, {})
    for count in channel_counts(bench):
        with tempfile.TemporaryDirectory() as folder:
            bench.run([bench.tool("valgrind"), "--tool=callgrind", f"--callgrind-out-file={folder}/profile",
                       *(f"--{when}=measure_{kind}" for kind in kinds for when in ("zero-before", "dump-after")),
                       bench.program("loop", "channels"), count])
            profiles = [Path(folder, f"profile.{number}").read_text() for number in (1, 2, 3)]
        table.rows[f"weir {count:,}"] = {kind: int(re.findall(r"(?m)^totals: (\d+)", profile)[0]) / CHANNEL_WORK
                                         for kind, profile in zip(kinds, profiles)}
    return table


def compare_loops(title: str, counts: Sequence[int], bench: Bench) -> Table:
    """Nothing is pinned, and the load has a thread for every two cores: it shares the machine with the server."""
    program, tool = bench.example("echo_server"), bench.example("weir")
    load_threads = max(1, len(os.sched_getaffinity(0)) // 2)

    def measure(loops: int) -> Sample:
        with Server(bench, "weir", lambda port, folder: [program, "--port", port, "--threads", loops], None) as server:
            before = server.cpu_ns()
            sample = bench.sample([tool, "load", "--json", "--to", f"127.0.0.1:{server.port}", "--connections", 256,
                                   "--threads", load_threads, "--seconds", 0.1 if bench.quick else 1])
            return sample | {"cpu_ns": (server.cpu_ns() - before) / sample["exchanges"]}

    contenders = {f"weir --threads {loops}": functools.partial(measure, loops) for loops in counts}
    return compare(bench, title, contenders, ["cpu_ns", "rate", "p50_us", "p99_us"], most_rounds=9)


def threads(bench: Bench) -> Table:
    cores = len(os.sched_getaffinity(0))
    counts = sorted({1, max(1, cores // 2), cores, 2 * cores, 4 * cores})
    return compare_loops(f"echo_server with this many loops on {cores} cores, 256 connections", counts, bench)


def two_loops(bench: Bench) -> Table:
    """With no load generator to feed, two cores are enough to show whether loops get in each other's way."""
    def command(loops: int) -> Command:
        return [bench.program("loop", "pairs"), loops, 50 if bench.quick else 500]

    return compare_programs(bench, "64 B echoes on 64 connections a loop, with both ends on that loop",
                            {f"weir {name}": functools.partial(command, loops)
                             for loops, name in ((1, "one loop"), (2, "two loops"))}, ["cpu_ns", "rate"])


def growth(title: str, example: str, loads: dict[str, tuple[str, int]], unit: str, bench: Bench) -> Table:
    """`loads` gives each row's arguments for the load generator, and the units of work in one message."""
    def measure(server: Server, arguments: str, units: int) -> Sample:
        sample = server.load(*arguments.split(), seconds=ROUND_SECONDS)
        return {unit: sample["cpu_ns"] / units, "rate": sample["rate"]}

    with Server(bench, "weir", weir_servers(bench, example, transports=())["weir"]) as server:
        return compare(bench, title, {f"weir {name}": functools.partial(measure, server, *load)
                                      for name, load in loads.items()}, [unit, "rate"], most_rounds=15)


def more_connections(bench: Bench) -> Table:
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    loads = {f"{count:,}": (f"--connections {count}", 1) for count in (10, 100, 1000, 10000) if count + 100 < limit}
    return growth("64 B echoes on this many busy connections", "echo_server", loads, "cpu_ns", bench)


def larger_frames(bench: Bench) -> Table:
    loads = {f"{size:,} B": (f"--mode framed --connections 4 --size {size}", size // 1000)
             for size in (1000, 10000, 100000, 1000000, 10000000)}
    return growth("frames of this size, 4 connections", "framed_server", loads, "cpu_ns_per_kb", bench)


def deeper_pipelining(bench: Bench) -> Table:
    loads = {f"{depth:,}": (f"--mode framed --size 32 --depth {depth}", 1) for depth in (1, 10, 100, 1000)}
    return growth("this many 32 B frames to a write, 64 connections", "framed_server", loads, "cpu_ns", bench)


def longer_pipelines(bench: Bench) -> Table:
    def command(count: int) -> Command:
        return [bench.program("loop", "hops"), count]

    return compare_programs(bench, "a message in and out through this many handlers: the cost for each",
                            {f"weir {count:,}": functools.partial(command, count) for count in (5, 50, 500)},
                            ["hop_ns", "add_ns"], core=SERVER_CORE)


WORKLOADS: dict[str, Workload] = {
    "tasks": functools.partial(handoff, "tasks"),
    "writes": functools.partial(handoff, "writes"),
    "timers": timers,
    "channels": channels,
    "channel_instructions": channel_instructions,
    "threads": threads,
    "two_loops": two_loops,
    "more_connections": more_connections,
    "larger_frames": larger_frames,
    "deeper_pipelining": deeper_pipelining,
    "longer_pipelines": longer_pipelines,
}
