"""The man page names the tool's commands and flags, and no others. transports: none"""
import re
import unittest

from support.programs import SOURCE, run


class ManPage(unittest.TestCase):
    def test_each_command_has_its_flags(self):
        page = (SOURCE / "tools/weir/weir.1").read_text().replace("\\-", "-")
        sections = dict(re.findall(r"^\.SS weir (\w+)\n(.*?)(?=^\.S[SH])", page, re.M | re.S))
        self.assertEqual(list(sections), re.findall(r"^  (\w+)", run("weir", "--help").stdout, re.M))
        for command, text in sections.items():
            flags = set(re.findall(r"^ +(--[\w-]+)", run("weir", command, "--help").stdout, re.M)) - {"--help"}
            self.assertEqual(set(re.findall(r"^\.TP\n\.BI? (--[\w-]+)", text, re.M)), flags, command)
