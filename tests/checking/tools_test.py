"""Programs with and without a sanitizer, on libraries that have none. transports: epoll io_uring"""
import functools
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from support.programs import BUILD, PATIENCE, SOURCE


@unittest.skipIf(os.environ.get("WEIR_SANITIZE"), "these libraries have a sanitizer of their own")
class Tools(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)

    @classmethod
    @functools.cache
    def build(cls, name, *flags):
        program = cls.folder / (name + "".join(flags))
        subprocess.run(["cc", "-g", *flags, f"-I{SOURCE}/include", SOURCE / f"tests/checking/programs/{name}.c",
                        "-o", program, f"-L{BUILD}/lib", f"-Wl,-rpath,{BUILD}/lib", "-lweir"], check=True)
        return program

    def run_program(self, *command, **variables):
        """Leak tracking takes a lock for each block, which would hide races."""
        environment = os.environ | {"WEIR_LEAKS": "off", "WEIR_CHECK": ""} | variables
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, env=environment)
        if "unexpected memory mapping" in done.stderr:
            self.skipTest("this ThreadSanitizer is too old for the kernel's layout of memory")
        return done

    def test_a_stale_view_reads_poison_when_asked(self):
        for mistake in "stream", "datagram":
            with self.subTest(mistake):
                self.assertEqual(self.run_program(self.build("mistakes"), mistake, WEIR_CHECK="1").stdout, "dd\n")
                self.assertIn(self.run_program(self.build("mistakes"), mistake).stdout, ["61\n", "62\n"])

    def test_an_embedded_channel_always_poisons(self):
        for mistake in "embedded", "pieces", "state":
            with self.subTest(mistake):
                self.assertEqual(self.run_program(self.build("mistakes"), mistake).stdout, "dd\n")

    def test_address_sanitizer_reports_stale_views_and_state(self):
        for mistake in "stream", "datagram", "embedded", "pieces", "state":
            with self.subTest(mistake):
                errors = self.run_program(self.build("mistakes", "-fsanitize=address"), mistake).stderr
                self.assertRegex(errors, r"AddressSanitizer: (heap-use-after-free|use-after-poison)")

    def test_address_sanitizer_switches_checking_on(self):
        done = self.run_program(self.build("mistakes", "-fsanitize=address"), "context")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertRegex(done.stderr, r'called weir_ctx_flush on the context of "holder" .* after its `removed` hook')

    def test_thread_sanitizer_reports_real_races_alone(self):
        program = self.build("threads", "-fsanitize=thread")
        done = self.run_program(program)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertIn("contested", self.run_program(program, "race").stderr)
