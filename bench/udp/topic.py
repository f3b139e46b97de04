"""What offload saves in a bulk transfer of datagrams."""
import functools

from bench.harness import Bench, Table, Workload, compare_programs
from bench.harness.processes import Command


def bulk(bench: Bench) -> Table:
    def command(mode: str) -> Command:
        return [bench.program("udp", "bulk"), mode, 5 if bench.quick else 100]

    modes = {"weir": "plain", "weir_offload": "offload", "weir_batches": "batches"}
    return compare_programs(bench, "send and receive a datagram of 1,350 B, 48 in flight",
                            {name: functools.partial(command, mode) for name, mode in modes.items()}, ["cpu_ns"])


WORKLOADS: dict[str, Workload] = {"udp_bulk": bulk}
