"""Compiles C files with the flags of a configured build, and fails on any warning.

Usage: check_warnings.py BUILD_FOLDER [FILE_OR_FOLDER...]

Product code is optimised, as some warnings come only from the optimiser. Other code is only parsed.
"""
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]
OPTIMISED = ("src", "examples", "tools")


def is_clean(entry: dict[str, str]) -> bool:
    command = shlex.split(entry["command"])
    command[command.index("-o") + 1] = os.devnull
    optimised = Path(entry["file"]).resolve().relative_to(SOURCE).parts[0] in OPTIMISED
    command += ["-Werror", *(["-O2", "-g0", "-S"] if optimised else ["-fsyntax-only"])]
    return subprocess.call(command, cwd=entry["directory"]) == 0


def main() -> int:
    build = Path(sys.argv[1])
    chosen = [Path(name).resolve() for name in sys.argv[2:]] or [SOURCE]
    subprocess.run(["cmake", "-B", build], check=True, stdout=subprocess.DEVNULL)
    entries = {Path(entry["file"]).resolve(): entry
               for entry in json.loads((build / "compile_commands.json").read_text())}
    wanted = [entry for file, entry in entries.items() if any(map(file.is_relative_to, chosen))]
    with ThreadPoolExecutor(int(os.environ.get("JOBS", "2"))) as pool:
        failures = list(pool.map(is_clean, wanted)).count(False)
    print(f"{failures} of {len(wanted)} files have warnings")
    return 1 if failures or not wanted else 0


if __name__ == "__main__":
    sys.exit(main())
