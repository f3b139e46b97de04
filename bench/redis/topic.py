"""weir's Redis client beside hiredis on libuv, against a real Redis. Only the client's own CPU time counts."""
import functools
from pathlib import Path

from bench.harness import Bench, Server, Table, Workload
from bench.harness.processes import LOAD_CORE, SERVER_CORE, Command
from bench.harness.rounds import compare_programs


def gets(depth: int, calls: int, bench: Bench) -> Table:
    def redis(port: int, folder: Path) -> Command:
        return [bench.tool("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", folder]

    with Server(bench, "redis", redis, LOAD_CORE) as server:
        def command(program: str) -> Command:
            return [bench.program("redis", program), server.port, depth, calls // 20 if bench.quick else calls]

        bench.run([bench.tool("redis-cli"), "-p", server.port, "set", "user:1234:name", "v" * 64])
        return compare_programs(bench, f"a Redis client's GET of 64 B, {depth} on their way",
                                {"weir": functools.partial(command, "client"),
                                 "hiredis": functools.partial(command, "client_hiredis")},
                                ["cpu_ns"], most_rounds=15, core=SERVER_CORE)


WORKLOADS: dict[str, Workload] = {"redis1": functools.partial(gets, 1, 10000),
                                  "redis64": functools.partial(gets, 64, 300000)}
