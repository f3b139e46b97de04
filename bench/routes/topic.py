"""What the size of a site's table adds to a request."""
import functools

from bench.harness import Bench, Table, Workload
from bench.harness.processes import SERVER_CORE, Command
from bench.harness.rounds import compare_programs


def routes(title: str, given: str, bench: Bench) -> Table:
    def command(count: int) -> Command:
        return [bench.program("routes", "serve"), count, 20000 if bench.quick else 2000000, given]

    return compare_programs(bench, title, {f"weir, {count} routes": functools.partial(command, count)
                                           for count in (1000, 10)}, ["cpu_ns"], most_rounds=15, core=SERVER_CORE)


WORKLOADS: dict[str, Workload] = {
    "routes": functools.partial(routes, "an HTTP/1.1 request to a site, with no socket", "bytes"),
    "routes_alone": functools.partial(routes, "the routing of a request, with no codec", "heads"),
}
