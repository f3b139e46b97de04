"""grpc_echo beside a server on gRPC's own C++ library: unary calls with 64 bytes each way, driven by h2load."""
import functools
import re
from pathlib import Path

from bench.harness import Bench, Failure, Missing, Sample, Server, Table, Workload, compare_servers, weir_servers
from bench.harness.processes import Command

MESSAGE = b"\0" + (64).to_bytes(4, "big") + bytes(64)


def grpcpp(bench: Bench, port: int, folder: Path) -> Command:
    source, program = Path(__file__).with_name("peer_grpcpp.cpp"), bench.build / "bench" / "peer_grpcpp"
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        try:
            flags = bench.run(["pkg-config", "--cflags", "--libs", "grpc++"]).split()
        except Failure:
            raise Missing("gRPC's C++ library is not installed") from None
        program.parent.mkdir(exist_ok=True)
        bench.run([bench.tool("g++"), "-O2", "-DNDEBUG", "-o", program, source, *flags])
    return [program, port]


def unary(connections: int, streams: int, bench: Bench) -> Table:
    calls = 2000 if bench.quick else 20000

    def count_calls(report: str) -> float:
        """A call that fails has no message, so the bytes of data show that each was answered."""
        if not re.search(rf"\({calls * len(MESSAGE)}\) data", report):
            raise Failure(f"not every call was answered:\n{report}")
        return calls

    def measure(server: Server) -> Sample:
        (server.folder / "message").write_bytes(MESSAGE)
        return server.drive([bench.tool("h2load"), "-c", connections, "-m", streams, "-n", calls, "-d",
                             server.folder / "message", "-H", "content-type: application/grpc", "-H", "te: trailers",
                             f"http://127.0.0.1:{server.port}/weir.Echo/Echo"], count_calls)

    specs = weir_servers(bench, "grpc_echo", transports=("epoll",)) | {"grpcpp": functools.partial(grpcpp, bench)}
    return compare_servers(bench, f"unary gRPC calls, {connections} connections of {streams} streams", specs, measure,
                           ["cpu_ns", "rate", "busy"])


WORKLOADS: dict[str, Workload] = {"grpc64": functools.partial(unary, 64, 1),
                                  "grpc16x16": functools.partial(unary, 16, 16)}
