"""The settings of one run of the benchmarks, and finding and running the programs that it measures."""
import json
import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Sample = dict[str, float]
Command = Sequence[object]

CORES = sorted(os.sched_getaffinity(0))
LOAD_CORE, SERVER_CORE = CORES[0], CORES[-1]
RUN_TIMEOUT_SECONDS = 900


class Missing(Exception):
    """Something optional is not installed. Its row or workload is skipped, and named."""


class Failure(Exception):
    """A program crashed or gave a wrong answer. The run goes on, and ends with status 1."""


def pin_to(core: int | None) -> Callable[[], None]:
    return lambda: os.sched_setaffinity(0, CORES if core is None else [core])


@dataclass
class Bench:
    build: Path
    quick: bool
    budget_seconds: float
    only_servers: list[str] = field(default_factory=list)

    def require(self, name: str) -> None:
        """Raises Missing if the build left out this program or module."""
        if name in (self.build / "skipped-programs.txt").read_text().split():
            raise Missing(f"{name} is left out of this build")

    def example(self, name: str) -> Path:
        """Builds an example, or the tool "weir", and returns its path."""
        self.require(name)
        self.run(["cmake", "--build", self.build, "--target", "weir_tool" if name == "weir" else name])
        return self.build / name if name == "weir" else self.build / "examples" / name

    def program(self, topic: str, name: str) -> Path:
        """The path of the program that is built from bench/TOPIC/NAME.c."""
        path = self.build / "bench" / topic / name
        if not path.exists():
            raise Missing(f"{name} was not built, for lack of a library that it includes")
        return path

    def tool(self, name: str) -> Path:
        path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
        if not path:
            raise Missing(f"{name} is not installed")
        return Path(path)

    def java(self, source: Path) -> list[str]:
        """Compiles a Java file against Netty, and returns the command that runs its class."""
        jars = os.environ.get("NETTY_JARS", "")
        if not jars or not any(Path(jars).glob("netty-*.jar")):
            raise Missing("NETTY_JARS names no folder with Netty 4.2's jars")
        classes = self.build / "bench" / source.parent.name / "classes"
        class_path = ":".join(map(str, [classes, *sorted(Path(jars).glob("netty-*.jar")),
                                        *Path(jars).glob("jctools-*.jar")]))
        compiled = classes / f"{source.stem}.class"
        if not compiled.exists() or compiled.stat().st_mtime < source.stat().st_mtime:
            self.run([self.tool("javac"), "-proc:none", "-cp", class_path, "-d", classes, source])
        return [str(self.tool("java")), "-Xbatch", "-XX:+UseSerialGC", "-Xmx1g", "-Dio.netty.buffer.checkBounds=false",
                "-Dio.netty.buffer.checkAccessible=false", "-cp", class_path, source.stem]

    def run(self, command: Command, core: int | None = None) -> str:
        """Runs a command to its end, on one core or on all, and returns its stdout."""
        words = [str(word) for word in command]
        try:
            result = subprocess.run(words, capture_output=True, text=True, preexec_fn=pin_to(core),
                                    timeout=RUN_TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired as error:
            raise Failure(str(error)) from None
        if result.returncode:
            raise Failure(f"{words[0]} ended with {result.returncode}:\n{result.stdout}{result.stderr}")
        return result.stdout

    def sample(self, command: Command, core: int | None = None) -> Sample:
        """Runs a command whose last line is a JSON object, and returns the numbers in it."""
        figures = json.loads(self.run(command, core).splitlines()[-1])
        return {key: value for key, value in figures.items() if isinstance(value, (int, float))}
