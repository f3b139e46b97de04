"""Every inline function of the headers is exported too, by its own library alone. transports: none"""
import re
import subprocess
import unittest
from collections import defaultdict

from support.programs import BUILD, SOURCE, is_built

HEADERS = SOURCE / "include/weir"
# The project's format gives the brace of a function's body a line of its own, as it does to no other brace.
DEFINITION = re.compile(r"\b(weir_\w+)\([^;{}]*\)\n\{")


def library_of(header):
    part = header.relative_to(HEADERS).parts[0].removesuffix(".h")
    return f"weir-{part}" if part != "weir" and (HEADERS / f"{part}.h").exists() else "weir"


def exporters():
    found = defaultdict(list)
    for library in BUILD.glob("lib/libweir*.so"):
        for name in subprocess.check_output(["nm", "-D", "--defined-only", "-j", library], text=True).split():
            found[name].append(library.stem.removeprefix("lib"))
    return found


class Symbols(unittest.TestCase):
    def test_inline_functions_are_exported(self):
        wanted = {name: [library_of(header)] for header in HEADERS.rglob("*.h") if is_built(library_of(header))
                  for name in DEFINITION.findall(header.read_text())}
        self.assertLessEqual({"weir_msg_of", "weir_bytes_peek_uint"}, wanted.keys())
        exported = exporters()
        self.assertEqual({name: exported[name] for name in wanted if exported[name] != wanted[name]}, {},
                         "begin each with WEIR_STATIC inline, and include its header in its library's inlines.c")
