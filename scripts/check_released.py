"""Checks that the first release's examples keep compiling, linking and working.

They must compile against today's headers without a warning. Built on their own headers, and linked with today's
shared libraries, they must pass their own tests.

Usage: python3 -m scripts.check_released FOLDER, where FOLDER holds today's shared libraries
"""
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from scripts import first_release
from scripts.first_release import SOURCE

WORK = SOURCE / "build-released"
MODULES = ["tls", "dns", "zlib", "http", "websocket", "http2"]
COMPILE = ["cc", "-std=c11", "-D_GNU_SOURCE", "-Iexamples", "-Wall", "-Wextra", "-Werror", "-Wno-unused-parameter",
           "-Wno-missing-field-initializers", *(f"-DWEIR_WITH_{module.upper()}" for module in MODULES)]
TESTS = ["examples/*", "codec/vectors", "http/peers", "http/server", "http2/peers", "loop/deployment", "sim/demo",
         "tls/peers", "websocket/peers"]
# The bug that sim_demo plants needs a request which arrives after its connection has closed. A close now lasts until
# its output is delivered, so the demo's seeds do not find it.
OUTDATED = {"test_the_bug_is_found_and_replayed"}

Command = list[object]


def run_all(commands: list[Command], **environment: str) -> None:
    def run(command: Command) -> subprocess.CompletedProcess[str]:
        return subprocess.run([str(word) for word in command], cwd=WORK, env=os.environ | environment, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    with ThreadPoolExecutor(int(os.environ.get("JOBS", 2)) * 2) as pool:
        failures = [result for result in pool.map(run, commands) if result.returncode]
    if failures:
        sys.exit("\n".join(f"{' '.join(result.args)[:200]} failed:\n{result.stdout}" for result in failures))


def build_examples(libraries: Path) -> None:
    examples = WORK / "examples"
    sources = sorted(examples.rglob("*.c"))
    run_all([[*COMPILE, f"-I{SOURCE}/include", "-fsyntax-only", source] for source in sources])
    run_all([[*COMPILE, "-Iinclude", "-c", source, "-o", source.with_suffix(".o")] for source in sources])

    programs: dict[str, list[Path]] = {}
    for source in sources:
        name = source.relative_to(examples).with_suffix("").parts[0]
        programs.setdefault(name, []).append(source.with_suffix(".o"))
    run_all([["ar", "rcs", "common.a", *programs.pop("common")]])
    (WORK / "build/examples").mkdir(parents=True)
    (WORK / "build/skipped-programs.txt").touch()
    link = ["common.a", f"-L{libraries}", f"-Wl,--as-needed,-rpath,{libraries}", "-lweir", "-lm", "-lssl", "-lcrypto",
            *(f"-lweir-{module}" for module in MODULES)]
    run_all([["cc", *objects, *link, "-o", f"build/examples/{name}"] for name, objects in programs.items()])


def test_command(file: Path) -> Command:
    names = set(re.findall(r"def (test_\w+)", file.read_text())) - OUTDATED
    return ["/usr/bin/python3", "-m", "support.run_unittest", file, *(f"-k*.{name}" for name in sorted(names))]


def main() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    if not first_release.extract(WORK):
        print("The first release is not in this tree's history, so its examples are not checked.")
        return
    build_examples(Path(sys.argv[1]).resolve())
    tests = [file for pattern in TESTS for file in sorted(WORK.glob(f"tests/{pattern}_test.py"))]
    run_all([test_command(file) for file in tests], PYTHONPATH="tests", WEIR_IO="auto", WEIR_LEAKS="complete",
            WEIR_SOURCE=str(WORK), WEIR_SANITIZE="")
    print(f"The first release's examples pass their {len(tests)} files of tests on today's libraries.")


if __name__ == "__main__":
    main()
