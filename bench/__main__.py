"""Runs the benchmarks, prints a table for each workload, and saves figures and plots in build/bench/results/.

A topic is a folder of bench/ with a topic.py, whose WORKLOADS maps names to functions from Bench to Table.
"""
import argparse
import dataclasses
import importlib
import json
import os
import platform
import re
import resource
import subprocess
import sys
from pathlib import Path

from bench.harness import Bench, Failure, Missing, Workload
from bench.harness.report import as_svg, as_text

SOURCE = Path(__file__).resolve().parents[1]


def discover() -> dict[str, dict[str, Workload]]:
    names = sorted(path.parent.name for path in SOURCE.glob("bench/*/topic.py"))
    names.sort(key=lambda name: name != "yardstick")
    return {name: importlib.import_module(f"bench.{name}.topic").WORKLOADS for name in names}


def words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def parse_arguments(topics: dict[str, dict[str, Workload]]) -> argparse.Namespace:
    listing = "\n".join(f"  {topic}: {' '.join(workloads)}" for topic, workloads in topics.items())
    parser = argparse.ArgumentParser(prog="python3 -m bench", description=__doc__, epilog=f"topics:\n{listing}",
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", type=words, default=[], help="topics or workloads; by default, all")
    parser.add_argument("--servers", type=words, default=[], help="servers to compare; by default, all")
    parser.add_argument("--quick", action="store_true", help="only show that it runs: the figures are noise")
    parser.add_argument("--budget", type=float, default=30, help="the seconds of rounds for each workload")
    parser.add_argument("--build", type=Path, default=SOURCE / "build", help="a configured build folder")
    arguments = parser.parse_args()
    for name in set(arguments.only).difference(topics, *topics.values()):
        parser.error(f"no topic or workload is called {name}; choose from:\n{listing}")
    return arguments


def describe_machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    cores = len(os.sched_getaffinity(0))
    return f"{cores} cores, {model[1] if model else platform.machine()}, Linux {platform.release()}"


def main() -> int:
    topics = discover()
    arguments = parse_arguments(topics)
    only = set(arguments.only)
    chosen = [(topic, name, workload) for topic, workloads in topics.items() for name, workload in workloads.items()
              if not only or only & {topic, name}]
    targets = {f"bench_{topic}" for topic, _, _ in chosen if any(SOURCE.glob(f"bench/{topic}/*.c"))}
    if subprocess.call(["cmake", "--build", arguments.build, "--parallel", os.environ.get("JOBS", str(os.cpu_count())),
                        "--target", "bench_yardstick", *targets], stdout=sys.stderr):
        return 1

    _, most_descriptors = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_descriptors, most_descriptors))
    bench = Bench(arguments.build.resolve(), arguments.quick, arguments.budget, arguments.servers)
    results = bench.build / "bench" / "results"
    results.mkdir(parents=True, exist_ok=True)
    machine = describe_machine()
    print(machine + (" (a quick run: the figures are noise)" if bench.quick else ""))

    failed = False
    for topic, name, workload in chosen:
        try:
            table = workload(bench)
        except Missing as missing:
            print(f"\n{name}: skipped, {missing}", flush=True)
        except Failure as failure:
            print(f"\n{name}: FAILED, {failure}", flush=True)
            failed = True
        else:
            print(f"\n{name}: {as_text(table)}", flush=True)
            record = {"topic": topic, "machine": machine, "quick": bench.quick, **dataclasses.asdict(table)}
            (results / f"{name}.json").write_text(json.dumps(record))
            (results / f"{name}.svg").write_text(table.svg or as_svg(name, table))
    print(f"\nFigures and plots are in {results}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
