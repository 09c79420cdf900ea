"""The runner of `make test` counts cases, and lets no kind of failure pass."""

import os
import pathlib
import subprocess
import sys

from support import InFolder

RUNNER = pathlib.Path(__file__).resolve().parents[1] / "support/runner.py"

CMOCKA = """
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <cmocka.h>
static void good(void **state) { assert_true(1); }
static void absent(void **state) { skip(); }
static void bad(void **state) { assert_int_equal(123, 456); }
int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(good), cmocka_unit_test(absent),
                                       {"bad (fragment)", bad}};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
"""

UNITTEST = '''
import unittest
class Cases(unittest.TestCase):
    def test_good(self): pass
    @unittest.skip("no tool")
    def test_absent(self): pass
    def test_bad(self):
        for number in range(3):
            with self.subTest(number): self.fail("the cause")
'''

PYTEST = """
import pytest
def test_absent(): pytest.skip("no tool")
@pytest.mark.parametrize("number", range(3))
def test_some(number): assert number, "the cause"
"""


class Runner(InFolder):
    def check(self, name, text=None, **environment):
        """Returns the status and the lines of a run and its total."""
        if text is not None:
            pathlib.Path(name).write_text(text)
        options = {"env": {**os.environ, "TEST_SECONDS": "120", "SKIPS": "", **environment},
                   "text": True, "stdout": subprocess.PIPE}
        run = subprocess.run([sys.executable, RUNNER, "run", "results", name, name], check=True,
                             **options)
        total = subprocess.run([sys.executable, RUNNER, "total", "results", name], check=False,
                               **options)
        return total.returncode, (run.stdout + total.stdout).splitlines()

    def test_cmocka(self):
        subprocess.run("cc -xc - -lcmocka -o cases".split(), input=CMOCKA, text=True, check=True)
        status, lines = self.check("cases")
        self.assertRegex("".join(lines), "0x7b != 0x1c8|123 != 456")
        self.assertEqual((status, lines[-3:]), (1, [
            "Skipped in cases (not on this system): absent", "Failed in cases: bad (fragment)",
            "1 passed, 1 failed, 1 skipped"]))

    def test_a_class_with_subtests(self):
        status, lines = self.check("cases.py", UNITTEST)
        self.assertIn("AssertionError: the cause", "".join(lines))
        self.assertEqual((status, lines[-3:]), (1, [
            "Skipped in cases.py (no tool): test_absent",
            "Failed in cases.py: test_bad", "1 passed, 1 failed, 1 skipped"]))

    def test_pytest(self):
        status, lines = self.check("cases.py", PYTEST)
        self.assertIn("AssertionError: the cause", "".join(lines))
        self.assertEqual((status, lines[-3:]), (1, [
            "Skipped in cases.py (no tool): test_absent", "Failed in cases.py: test_some[0]",
            "2 passed, 1 failed, 1 skipped"]))

    def test_a_file_that_skips_itself_passes_unless_skips_fail(self):
        status, lines = self.check("cases.py", "import pytest\npytest.importorskip('no_such')")
        self.assertEqual((status, lines[-1]), (0, "0 passed, 0 failed, 1 skipped"))
        listed = subprocess.check_output([sys.executable, RUNNER, "skipped", "results"], text=True)
        self.assertEqual(listed, "cases.py\n")
        status, lines = self.check("cases.py", SKIPS="fail")
        self.assertEqual((status, lines[-1]), (1, "0 passed, 1 failed, 0 skipped"))

    def test_a_pass_prints_one_line(self):
        status, lines = self.check("cases.py", "def test_good(): print('chatter')")
        self.assertEqual((status, lines[1:]), (0, ["1 passed, 0 failed, 0 skipped"]))
        self.assertRegex(lines[0], r"^ok   cases.py \(1 passed, \d+ s\)$")

    def test_a_crash_a_hang_and_an_empty_program_fail(self):
        crash = "import atexit, os\ndef test_good(): atexit.register(os._exit, 3)"
        for text, seconds, cause in ((crash, "120", "it ended with status 3"),
                                     ("import time\ntime.sleep(60)", "0.1", "it ran out of time"),
                                     ("", "120", "it ran no test")):
            status, lines = self.check("cases.py", text, TEST_SECONDS=seconds)
            self.assertEqual((status, lines[-2]), (1, f"Failed in cases.py: {cause}"))
