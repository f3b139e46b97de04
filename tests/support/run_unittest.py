"""Runs one file of unittest cases. If every case was skipped, reports that to ctest.

Usage: python3 -m support.run_unittest FILE [unittest's arguments]
"""
import importlib
import sys
import unittest
from pathlib import Path

EXIT_SKIPPED = 77


class CountingResult(unittest.TextTestResult):
    passed = 0

    def addSuccess(self, test):
        super().addSuccess(test)
        self.passed += 1


def main():
    path = Path(sys.argv[1]).resolve()
    sys.path.insert(0, str(path.parent))
    runner = unittest.TextTestRunner(verbosity=2, resultclass=CountingResult)
    module = importlib.import_module(path.stem)
    result = unittest.main(module, argv=sys.argv[1:], testRunner=runner, exit=False).result
    if not result.wasSuccessful():
        return 1
    if result.passed:
        return 0
    return EXIT_SKIPPED if result.skipped else "no test ran"


if __name__ == "__main__":
    sys.exit(main())
