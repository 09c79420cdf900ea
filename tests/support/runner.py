"""Gives make one line and one JUnit report for each test program, and adds the reports up.

runner.py run FOLDER NAME PATH   runs a cmocka program, or pytest on a file; writes FOLDER/NAME.xml
runner.py total FOLDER NAME...   prints the total, and fails if a case failed
runner.py skipped FOLDER         prints the names of the programs that skipped a case

`run` always succeeds and leaves failures to `total`, so that one broken program hides no other.
TEST_SECONDS limits a run. With SKIPS=fail a skipped case counts as failed.
"""
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

PYTEST_COLLECTED_NOTHING = 5


def add_case(suite: Element, name: str, outcome: str | None = None, message: str = "") -> None:
    case = SubElement(suite, "testcase", name=name)
    if outcome:
        SubElement(case, outcome, message=message)


def cases(report: Element, outcome: str) -> list[Element]:
    def outcome_of(case: Element) -> str:
        marks = {child.tag for child in case}
        if marks & {"failure", "error"}:
            return "failed"
        return "skipped" if "skipped" in marks else "passed"

    return [case for case in report.iter("testcase") if outcome_of(case) == outcome]


def skip_reason(case: Element) -> str:
    return next(case.iter("skipped")).get("message", "")


def count(reports: list[Element]) -> dict[str, int]:
    return {outcome: sum(len(cases(report, outcome)) for report in reports)
            for outcome in ("passed", "failed", "skipped")}


def execute(command: list[str], log: Path) -> int | None:
    """The status, or None after the time limit. The output goes to a file, since a stray child
    could hold a pipe open for ever."""
    with log.open("wb") as output:
        try:
            return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=output,
                                  stderr=subprocess.STDOUT, check=False,
                                  timeout=float(os.environ["TEST_SECONDS"])).returncode
        except subprocess.TimeoutExpired:
            return None


def run_pytest(path: Path, log: Path) -> tuple[int | None, Element]:
    """Each file gets a process, since some load the libraries under settings of their own.
    pytest's usual capture would swallow what a library prints as it crashes."""
    report = log.with_suffix(".xml")
    status = execute([sys.executable, "-m", "pytest", "-q", "--capture=sys", "--tb=short",
                      f"--junitxml={report}", str(path)], log)
    suite = ElementTree.parse(report).getroot()[0] if report.exists() else Element("testsuite")
    return 0 if status == PYTEST_COLLECTED_NOTHING else status, suite  # as when all is skipped


def run_cmocka(path: Path, log: Path) -> tuple[int | None, Element]:
    """cmocka can write XML too, but only instead of its text, and not after a crash."""
    status, suite = execute([str(path.absolute())], log), Element("testsuite")
    output = log.read_text(errors="replace")
    for name in re.findall(r"\[ +OK \] (.*)", output):
        add_case(suite, name)
    for mark, outcome, message in (("FAILED|ERROR", "failure", ""),
                                   ("SKIPPED", "skipped", "not on this system")):
        # The summary names a case again, and a count has a space in it. A stage may follow a name.
        pattern = rf"\[ +(?:{mark}) +\] (\S+(?: \(\w+\))?)$"
        for name in dict.fromkeys(re.findall(pattern, output, re.M)):
            add_case(suite, name, outcome, message)
    return status, suite


def add_hidden_failures(suite: Element, status: int | None) -> None:
    if status is None:
        add_case(suite, "it ran out of time", "error")
    elif status != 0 and not cases(suite, "failed"):
        add_case(suite, f"it ended with status {status}", "error")
    elif suite.find("testcase") is None:
        add_case(suite, "it ran no test", "error")
    if os.environ.get("SKIPS") == "fail":
        for case in cases(suite, "skipped"):
            case.set("name", f"{case.get('name')} was skipped: {skip_reason(case)}")
            SubElement(case, "failure")


def run(folder: Path, name: str, path: Path) -> None:
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as work:
        log = Path(work, "log")
        status, suite = (run_pytest if path.suffix == ".py" else run_cmocka)(path, log)
        output = log.read_text(errors="replace")
    add_hidden_failures(suite, status)
    counts, seconds = count([suite]), time.monotonic() - began
    suite.attrib = {"name": name, "time": f"{seconds:.3f}", "tests": str(sum(counts.values())),
                    "failures": str(counts["failed"]), "skipped": str(counts["skipped"])}
    report = folder / f"{name}.xml"
    report.parent.mkdir(parents=True, exist_ok=True)
    ElementTree.ElementTree(suite).write(report)

    if counts["failed"]:
        print(f"---- {name}\n{output.rstrip()}")
    verdict = "FAIL" if counts["failed"] else "ok" if counts["passed"] else "skip"
    said = ", ".join(f"{number} {outcome}" for outcome, number in counts.items() if number)
    print(f"{verdict:4} {name} ({said}, {seconds:.0f} s)")


def total(folder: Path, names: list[str]) -> int:
    reports = {name: ElementTree.parse(folder / f"{name}.xml").getroot() for name in names}
    for name, report in reports.items():
        skipped = cases(report, "skipped")
        for reason in dict.fromkeys(map(skip_reason, skipped)):
            # A parametrised test is named once.
            tests = dict.fromkeys(case.attrib["name"].split("[")[0] for case in skipped
                                  if skip_reason(case) == reason)
            print(f"Skipped in {name} ({reason}): {', '.join(tests)}")
    for name, report in reports.items():
        for case in cases(report, "failed"):
            print(f"Failed in {name}: {case.get('name')}")
    counts = count(list(reports.values()))
    print(", ".join(f"{number} {outcome}" for outcome, number in counts.items()))
    return 1 if counts["failed"] else 0


def main() -> int:
    action, folder, words = sys.argv[1], Path(sys.argv[2]), sys.argv[3:]
    if action == "total":
        return total(folder, words)
    if action == "run":
        run(folder, words[0], Path(words[1]))
    else:
        for path in sorted(folder.rglob("*.xml")):
            if cases(ElementTree.parse(path).getroot(), "skipped"):
                print(path.relative_to(folder).with_suffix(""))
    return 0


if __name__ == "__main__":
    sys.exit(main())
