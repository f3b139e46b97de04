"""The example "frames" agrees with what was recorded from Netty, however the input is split. transports: none"""
import random
import unittest
from collections.abc import Callable

from support.programs import SOURCE, run

CASES = [line.split("\t") for line in (SOURCE / "tests/codec/frames.tsv").read_text().splitlines()]


class Vectors(unittest.TestCase):
    def expect(self, cases: list[list[str]]) -> None:
        result = run("frames", input="".join(f"{spec}\t{chunks}\n" for spec, chunks, _ in cases))
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        for (spec, chunks, events), found in zip(cases, result.stdout.splitlines(), strict=True):
            self.assertEqual(found, events, f"{spec} on {chunks}")

    def expect_split(self, separator: Callable[[], str]) -> None:
        def split(chunks: str) -> str:
            return "".join(f"{byte:02x}{separator()}" for byte in bytes.fromhex(chunks.replace("-", ""))) or "-"

        self.expect([[spec, split(chunks), events] for spec, chunks, events in CASES if not spec.startswith("prepend")])

    def test_as_recorded(self) -> None:
        self.assertEqual(len(CASES), 600)
        self.expect(CASES)

    def test_in_one_read(self) -> None:
        self.expect_split(lambda: "")

    def test_a_byte_at_a_time(self) -> None:
        self.expect_split(lambda: " ")

    def test_split_at_random(self) -> None:
        generator = random.Random(1)
        self.expect_split(lambda: generator.choice(["", "", "", " ", " - "]))

    def test_lines_as_people_type_them(self) -> None:
        result = run("frames", input="\r\nLine: max=4, strip=0\t 6A0D  0A \tignored\r\n\nvarint\t\r\nline\t0a")
        self.assertEqual((result.returncode, result.stdout), (0, "f:6a0d0a\n-\nf:\n"))

    def test_a_bad_line_is_named(self) -> None:
        for line, words in [("line:max=4 0a", "tab"), ("line:max\t0a", "max"), ("lime:max=4\t0a", "lime"),
                            ("line:mux=4\t0a", "mux"), ("line:max=-1\t0a", "max is"), ("line\t0g", "hex"),
                            ("line\t0", "hex"), ("length:size=5\t00", "field_bytes"), ("fixed\t00", "frame_bytes"),
                            ("length:order=up\t00", "order"), ("delimiter:delims=0a/\t00", "is empty")]:
            with self.subTest(line):
                result = run("frames", input=f"line\t0a\n{line}\n")
                self.assertEqual((result.returncode, result.stdout), (1, "f:\n"))
                self.assertRegex(result.stderr, f"^line 2: .*{words}")
