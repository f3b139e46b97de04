"""What a heavy client, or a crowd of stalled ones, does to the others."""
from bench.fairness.neighbours import neighbours
from bench.fairness.overload import overload
from bench.harness import Workload

WORKLOADS: dict[str, Workload] = {"neighbours": neighbours, "overload": overload}
