"""The pool beside other allocators, the recycler, slots, and whether a server gives its memory back."""
import contextlib
import ctypes.util
import functools
import time
from collections.abc import Callable
from pathlib import Path

from bench.harness import (Bench, Failure, Missing, Sample, Server, Table, Workload, compare_programs, compare_servers,
                           weir_servers)
from bench.harness.processes import Command

MIB = 1 << 20
SETTLE_SECONDS = 10
PATTERNS = {"pair": "one at a time", "burst": "32 at a time", "across": "released on a second thread"}


def milliseconds(bench: Bench) -> int:
    return 5 if bench.quick else 50


def allocate(pattern: str, bench: Bench) -> Table:
    def native(name: str) -> Command:
        return [bench.program("memory", "allocate"), name, pattern, milliseconds(bench)]

    def preloaded(name: str) -> Command:
        library = ctypes.util.find_library(name)
        if not library:
            raise Missing(f"lib{name} is not installed")
        return ["env", f"LD_PRELOAD={library}", *native(name)]

    def netty(name: str) -> Command:
        return [*bench.java(Path(__file__).with_name("Allocate.java")), name, pattern, milliseconds(bench)]

    commands: dict[str, Callable[[], Command]] = {
        "weir": lambda: native("weir"), "glibc": lambda: native("libc.so"),
        "jemalloc": lambda: preloaded("jemalloc"), "mimalloc": lambda: preloaded("mimalloc"),
        "netty_pooled": lambda: netty("pooled"), "netty_adaptive": lambda: netty("adaptive")}
    return compare_programs(bench, f"Allocate, touch and release, {PATTERNS[pattern]}", commands,
                            ["ns_64", "ns_1k", "ns_16k", "ns_256k"])


def tools(title: str, ours: str, theirs: str, bench: Bench) -> Table:
    def command(name: str) -> Command:
        return [bench.program("memory", "tools"), name, milliseconds(bench)]

    return compare_programs(bench, title, {"weir": lambda: command(ours), theirs: lambda: command(theirs)},
                            ["ns_per_op"])


def hold_frames(count: int, server: Server) -> Sample:
    """Each connection sends all but the last byte of a frame, so that the server must hold them all at once."""
    frame = MIB.to_bytes(4, "big") + bytes(range(256)) * (MIB // 256)
    before = server.resident_bytes()
    with contextlib.ExitStack() as stack:
        peers = [stack.enter_context(server.connect()) for _ in range(count)]
        for peer in peers:
            peer.sendall(frame[:-1])
        deadline = time.monotonic() + 60
        while (peak := server.resident_bytes()) < before + count * MIB * 0.99:
            if time.monotonic() > deadline:
                raise Failure(f"{server.name} never held {count} frames")
            time.sleep(0.01)
        for peer in peers:
            peer.sendall(frame[-1:])
            with peer.makefile("rb") as stream:
                if stream.read(len(frame)) != frame:
                    raise Failure(f"{server.name} echoed a frame wrongly")
        time.sleep(SETTLE_SECONDS)
        after = server.resident_bytes()
    return {"kept_mib": (after - before) / MIB, "peak_mib": (peak - before) / MIB}


def give_back(bench: Bench) -> Table:
    count = 30 if bench.quick else 300
    return compare_servers(bench, f"Growth of RSS with {count} frames of 1 MiB, and {SETTLE_SECONDS} quiet seconds on",
                           weir_servers(bench, "framed_server", transports=()), functools.partial(hold_frames, count),
                           ["kept_mib", "peak_mib"], most_rounds=1, fresh=True)


WORKLOADS: dict[str, Workload] = {
    **{f"allocate_{pattern}": functools.partial(allocate, pattern) for pattern in PATTERNS},
    "recycler": functools.partial(tools, "Get and put an object of 128 bytes, 16 at a time", "recycler", "malloc"),
    "slots": functools.partial(tools, "Read a thread-local value", "slot", "pthread"),
    "give_back": give_back,
}
