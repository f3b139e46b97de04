"""Checks that programs keep working when the public structs grow.

It builds the libraries from headers in which every struct that may grow has gained fields. Programs with shorter
structs then run on those, under AddressSanitizer, which reports any access beyond a program's own struct:
- tests/growth/released_test.c, built on the first release's headers, or on today's where there is no history;
- the C tests of build-asan/, or those of them that are named as arguments.
"""
import os
import re
import subprocess
import sys
from pathlib import Path

from scripts import first_release
from scripts.first_release import SOURCE

WORK = SOURCE / "build-grown"
RELEASED_TEST = SOURCE / "tests/growth/released_test.c"
SANITIZERS = "address,undefined"
# docs/stability.md says why these keep their size.
NEVER_GROW = {"weir_msg_type", "weir_http_request", "weir_http_response", "weir_http_multiplexer",
              "weir_http_dialer", "weir_resolver", "weir_tls_info", "weir_websocket_message", "weir_http_event"}
SIZED_STRUCT = re.compile(r"^typedef struct (weir_\w+) \{\s+size_t struct_size;", re.M)


def run(*command: object, **environment: str) -> None:
    subprocess.run([str(word) for word in command], cwd=SOURCE, env=os.environ | environment, check=True)


def growing_structs(header: str) -> list[str]:
    return [name for name in SIZED_STRUCT.findall(header) if name not in NEVER_GROW]


def grown(header: str) -> str:
    for name in growing_structs(header):
        header = header.replace(f"\n}} {name};", f"\n    uint64_t grown[3];\n}} {name};")
        header = re.sub(rf"WEIR_ENDS_WITH\({name}, \w+\)", f"WEIR_ENDS_WITH({name}, grown)", header)
    return header


def build_grown_libraries() -> Path:
    tree = WORK / "source"
    for header in (SOURCE / "include").rglob("*.h"):
        copy, text = tree / header.relative_to(SOURCE), grown(header.read_text())
        copy.parent.mkdir(parents=True, exist_ok=True)
        if not copy.exists() or copy.read_text() != text:
            copy.write_text(text)
    for name in ("CMakeLists.txt", "cmake", "src"):
        if not (tree / name).exists():
            (tree / name).symlink_to(SOURCE / name)
    run("cmake", "-S", tree, "-B", WORK, "-GNinja", "-DCMAKE_BUILD_TYPE=Debug", f"-DWEIR_SANITIZE={SANITIZERS}",
        "-DWEIR_PROGRAMS=OFF", "-DWEIR_INSTALL=OFF")
    run("cmake", "--build", WORK, "--parallel", os.environ.get("JOBS", os.cpu_count()))
    return WORK / "lib"


def released_headers() -> Path:
    if first_release.extract(WORK, "include"):
        return WORK / "include"
    print("The first release is not in this tree's history, so today's headers stand in for its own.")
    return SOURCE / "include"


def require_use(headers: Path, programs: list[Path]) -> None:
    """A struct that no program hands to the library would go unchecked."""
    declared = "".join(header.read_text() for header in headers.rglob("*.h"))
    used = set(re.findall(r"\w+", "".join(program.read_text() for program in programs)))
    macros = re.findall(r"#define (\w+)(?:\(\.\.\.\))?[\s\\]+WEIR_(?:OPTIONS|TABLE)\((\w+),", declared)
    unused = set(growing_structs(declared)) - {struct for macro, struct in macros if macro in used}
    if unused:
        sys.exit(f"no test makes these structs of {headers} by their macros: {', '.join(sorted(unused))}")


def forbid_growing_data(headers: Path) -> None:
    """The loader copies exported data into a program, at the size that the program was linked with."""
    declared = "".join(header.read_text() for header in headers.rglob("*.h"))
    for struct, name in re.findall(r"^extern const (weir_\w+) (weir_\w+)", declared, re.M):
        if struct in growing_structs(declared):
            sys.exit(f"{name} is exported as data, though {struct} may grow: return it from a function")


def run_released_test(headers: Path, libraries: Path) -> None:
    names = [path.stem.removeprefix("lib") for path in libraries.glob("libweir*.so")]
    modules = [name.removeprefix("weir-") for name in names if (headers / f"{name.replace('-', '/')}.h").exists()]
    run("cc", "-g", f"-fsanitize={SANITIZERS}", "-fno-sanitize-recover=all", "-D_GNU_SOURCE", f"-I{headers}",
        "-Itests", *(f"-DWEIR_WITH_{module.upper()}" for module in modules), RELEASED_TEST, "tests/support/leaks.c",
        "-o", WORK / "released_test", f"-L{libraries}", *(f"-l{name}" for name in names), "-lcmocka")
    run(WORK / "released_test", LD_LIBRARY_PATH=str(libraries), WEIR_GROWN="1")


def main() -> None:
    forbid_growing_data(SOURCE / "include")
    libraries, headers = build_grown_libraries(), released_headers()
    require_use(SOURCE / "include", list(SOURCE.glob("tests/*/*.[ch]")))
    if headers != SOURCE / "include":
        require_use(headers, [RELEASED_TEST])
    run_released_test(headers, libraries)

    folder = subprocess.check_output([SOURCE / "scripts/configure", "asan"], text=True).strip()
    run("cmake", "--build", folder, "--target", *(sys.argv[1:] or ["tests"]))
    tests = sys.argv[1:] or [path.name for path in (SOURCE / folder).glob("tests/*_test")]
    run("ctest", "--test-dir", folder, "--parallel", 4, "--output-on-failure", "--no-tests=error",
        "--tests-regex", rf"^({'|'.join(tests)})(\.epoll)?$", LD_LIBRARY_PATH=str(libraries), WEIR_GROWN="1")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:
        sys.exit(f"{failure.cmd[0]} failed")
