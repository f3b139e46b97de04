"""The code in the manual is true, and its links lead somewhere. transports: none

A ```c block is a whole translation unit, unless the line before it is <!-- excerpt: PATH -->. Then its lines
must occur in that file, whatever their indentation; a line of "..." or "/* ... */" stands for any left out.
"""
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support.programs import SOURCE

PAGES = [*SOURCE.glob("*.md"), *SOURCE.glob("docs/**/*.md")]
BLOCK = re.compile(r"(?:<!-- excerpt(?: of|:) +(\S+) -->\s*)?^ *```c(?:pp)?\n(.*?)^ *```", re.M | re.S)
GAP = re.compile(r"^\s*(?:\.\.\.|/\* \.\.\. \*/)\s*$", re.M)
UNIT = re.compile(r"^# (\S+\.(?:service|socket))\n(.*?)(?=^# \S+\.(?:service|socket)$|^```)", re.M | re.S)
FLAGS = ["-std=c11", "-D_GNU_SOURCE", "-Wall", "-Wextra", "-Werror", "-Wno-unused-parameter", "-Wno-unused-function",
         "-Wno-unused-variable", "-Wno-missing-field-initializers", "-fsyntax-only", f"-I{SOURCE}/include"]


def blocks():
    for page in PAGES:
        text = page.read_text()
        for match in BLOCK.finditer(text):
            yield page, text.count("\n", 0, match.start(2)) + 1, match[1], match[2]


def squeezed(code):
    return " ".join(code.split())


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def complaints_about(units):
    """systemd only warns of a setting that it does not know, so its words count, and not just its status."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in units]
        for file in files:
            # The program must exist, and the manual's is not installed.
            file.write_text(re.sub(r"/usr/local/bin/\w+", shutil.which("true"), units[file.name]))
        result = subprocess.run(["systemd-analyze", "verify", "--man=no", "--recursive-errors=no", *files], text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return result.stdout + (f"status {result.returncode}" if result.returncode else "")


class Manual(unittest.TestCase):
    def test_whole_blocks_compile(self):
        with tempfile.TemporaryDirectory() as folder:
            files = []
            for page, line, origin, code in blocks():
                if not origin:
                    files.append(Path(folder, f"{len(files)}.c"))
                    files[-1].write_text(f'#line {line} "{page}"\n{code}')
            if not files:
                self.skipTest("the manual has no whole block")
            result = subprocess.run(["cc", *FLAGS, *files], capture_output=True, text=True)
            self.assertEqual(result.returncode, 0, "\n" + result.stderr)

    def test_excerpts_occur_in_their_files(self):
        for page, line, origin, code in blocks():
            if origin:
                with self.subTest(f"{page.name}:{line}"):
                    rest = squeezed((SOURCE / origin).read_text())
                    for part in filter(None, map(squeezed, GAP.split(code))):
                        _, found, rest = rest.partition(part)
                        self.assertTrue(found, f"{origin} lacks: {part}")

    @unittest.skipUnless(shutil.which("systemd-analyze"), "systemd is not installed")
    def test_systemd_takes_the_units(self):
        """In an ini block, a comment that is a unit's name begins that unit."""
        units = {name: text for page in PAGES for name, text in UNIT.findall(page.read_text())}
        self.assertIn("echo.service", units)
        self.assertEqual(complaints_about(units), "")
        self.assertIn("Tpye", complaints_about(units | {"echo.service": units["echo.service"] + "Tpye=notify\n"}))

    def test_links_lead_to_files_and_headings(self):
        for page in PAGES:
            text = re.sub(r"`[^`\n]*`", "", prose(page))
            for path, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)", text):
                with self.subTest(f"{page.name}: {path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))
