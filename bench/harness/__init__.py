"""What a topic needs: programs, servers, interleaved rounds and tables."""
from bench.harness.processes import Bench, Failure, Missing, Sample
from bench.harness.rounds import Table, Workload, compare, compare_programs
from bench.harness.servers import Server, ServerSpec, compare_servers, weir_servers

__all__ = ["Bench", "Failure", "Missing", "Sample", "Server", "ServerSpec", "Table", "Workload", "compare",
           "compare_programs", "compare_servers", "weir_servers"]
