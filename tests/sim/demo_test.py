"""sim_demo: its trace, and the bug that it finds. transports: none"""
import os
import re
import unittest

from support.programs import run


class DemoTest(unittest.TestCase):
    def test_a_seed_gives_the_same_bytes(self) -> None:
        first, again, other = (run("sim_demo", "--seed", seed) for seed in (7, 7, 8))
        self.assertEqual((first.returncode, first.stderr), (0, ""))
        self.assertIn("alice has 5", first.stdout)
        self.assertEqual(first.stdout, again.stdout)
        self.assertNotEqual(first.stdout.splitlines()[1:], other.stdout.splitlines()[1:])

    def test_the_mended_bank_passes(self) -> None:
        result = run("sim_demo", "--seeds", 1000)
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, "every seed passed\n", ""))

    def test_the_bug_is_found_and_replayed(self) -> None:
        found = run("sim_demo", "--seeds", 1000, "--buggy")
        self.assertEqual(found.returncode, 1)
        self.assertRegex(found.stderr, r"made 5 deposits, but has [6-9]")
        self.assertRegex(found.stderr, r"\d ! ")
        seed = re.findall(r"Replay it with WEIR_SIM_SEED=(\d+)", found.stderr)[0]

        replay = run("sim_demo", "--seeds", 1000, "--buggy", env=os.environ | {"WEIR_SIM_SEED": seed})
        self.assertEqual(replay.returncode, 1)
        self.assertIn(f"seed {seed}: delays", replay.stderr.splitlines()[0])
        traced = [line for line in found.stderr.splitlines() if re.match(r" *\d+\.\d{6} ", line)]
        self.assertLessEqual(set(traced), set(replay.stderr.splitlines()))

    def test_a_mistyped_variable_is_reported(self) -> None:
        result = run("sim_demo", "--seeds", 1, env=os.environ | {"WEIR_SIM_SEEDS": "100,000"})
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, '^No seed ran: WEIR_SIM_SEEDS takes a whole number from 1, not "100,000"')
