"""Runs one test program for make, or adds up what such runs found.

runner.py run FOLDER NAME PATH   runs PATH, prints a line, and keeps the result in FOLDER
runner.py total FOLDER NAME...   prints the total, and fails if a case failed
runner.py skipped FOLDER         prints the names of the programs that skipped a case

A failure is kept for `total`, so that one broken program hides no other.
TEST_SECONDS limits a run. With SKIPS=fail a skipped case counts as failed.
"""
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path
from xml.etree import ElementTree

PYTEST_COLLECTED_NOTHING = 5


@dataclass
class Result:
    passed: int = 0
    failed: list[str] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)  # each case with its reason


def read_cmocka(output: str) -> Result:
    def cases(mark: str) -> list[str]:
        # The summary names a case again, and a count has a space in it. A stage may follow a name.
        pattern = rf"\[ +{mark} +\] (\S+(?: \(\w+\))?)$"
        return list(dict.fromkeys(re.findall(pattern, output, re.M)))

    return Result(output.count("[       OK ] "), cases("(?:FAILED|ERROR)"),
                  [(case, "not on this system") for case in cases("SKIPPED")])


def read_unittest(output: str) -> Result:
    """A case counts once, however many of its subtests fail."""
    ran = re.findall(r"^Ran (\d+) tests? in ", output, re.M)
    failed = list(dict.fromkeys(re.findall(r"^(?:FAIL|ERROR): (\w+ \(\S+\))", output, re.M)))
    skipped = dict(re.findall(r"^ *(\w+ \(\S+\))(?:.*|\n.*) \.\.\. skipped .(.*).$", output, re.M))
    # A failed setUpClass, for one, is not among those that ran.
    others = sum(case.startswith("test") for case in {*failed, *skipped})
    return Result(int(ran[-1]) - others if ran else 0, [case.split()[0] for case in failed],
                  [(case.split()[0], reason) for case, reason in skipped.items()])


def read_junit(report: Path) -> Result:
    result = Result()
    for case in ElementTree.parse(report).iter("testcase") if report.exists() else ():
        name, skip = case.get("name", ""), case.find("skipped")
        if case.find("failure") is not None or case.find("error") is not None:
            result.failed.append(name)
        elif skip is not None:
            result.skipped.append((name, skip.get("message", "")))
        else:
            result.passed += 1
    return result


def start(command: list[str], log: Path) -> tuple[int | None, str]:
    """The status, or None after the time limit, and the output. That goes to a file, since a
    stray child could hold a pipe open for ever."""
    with log.open("wb") as output:
        try:
            status = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=output,
                                    stderr=subprocess.STDOUT, check=False,
                                    timeout=float(os.environ["TEST_SECONDS"])).returncode
        except subprocess.TimeoutExpired:
            status = None
    return status, log.read_text(errors="replace")


def examine(path: Path, work: Path) -> tuple[Result, str]:
    log, report = work / "log", work / "report.xml"
    if path.suffix == ".py" and (path.parent / "conftest.py").exists():
        status, output = start([sys.executable, "-m", "pytest", "-q", f"--junitxml={report}",
                                str(path)], log)
        result = read_junit(report)
        if status == PYTEST_COLLECTED_NOTHING:  # as when a whole file is skipped
            status = 0
    elif path.suffix == ".py":
        status, output = start([sys.executable, str(path), "-v"], log)
        result = read_unittest(output)
    elif path.suffix == ".sh":
        status, output = start(["bash", str(path)], log)
        result = Result(passed=int(status == 0))
    else:
        status, output = start([str(path.absolute())], log)
        result = read_cmocka(output)

    if status is None:
        result.failed.append("it ran out of time")
    elif status != 0 and not result.failed:
        result.failed.append(f"it ended with status {status}")
    elif result == Result():
        result.failed.append("it ran no test")
    if os.environ.get("SKIPS") == "fail":
        result.failed += [f"{case} was skipped: {reason}" for case, reason in result.skipped]
        result.skipped = []
    return result, output


def run(folder: Path, name: str, path: Path) -> None:
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as work:
        result, output = examine(path, Path(work))
    kept = folder / f"{name}.json"
    kept.parent.mkdir(parents=True, exist_ok=True)
    kept.write_text(json.dumps(asdict(result)))
    if result.failed:
        print(f"---- {name}\n{output.rstrip()}")
    counts = {"passed": result.passed, "failed": len(result.failed), "skipped": len(result.skipped)}
    verdict = "FAIL" if result.failed else "ok" if result.passed else "skip"
    said = ", ".join(f"{count} {word}" for word, count in counts.items() if count)
    print(f"{verdict:4} {name} ({said}, {time.monotonic() - began:.0f} s)")


def load(path: Path) -> Result:
    return Result(**json.loads(path.read_text()))


def total(folder: Path, names: list[str]) -> int:
    results = {name: load(folder / f"{name}.json") for name in names}
    for name, result in results.items():
        for reason in dict.fromkeys(reason for _, reason in result.skipped):
            # A parametrised test is named once.
            cases = dict.fromkeys(case.split("[")[0] for case, why in result.skipped
                                  if why == reason)
            print(f"Skipped in {name} ({reason}): {', '.join(cases)}")
    for name, result in results.items():
        for case in result.failed:
            print(f"Failed in {name}: {case}")
    failed = sum(len(result.failed) for result in results.values())
    print(f"{sum(result.passed for result in results.values())} passed, {failed} failed, "
          f"{sum(len(result.skipped) for result in results.values())} skipped")
    return 1 if failed else 0


def main() -> int:
    action, folder, words = sys.argv[1], Path(sys.argv[2]), sys.argv[3:]
    if action == "total":
        return total(folder, words)
    if action == "run":
        run(folder, words[0], Path(words[1]))
    else:
        for path in sorted(folder.rglob("*.json")):
            if load(path).skipped:
                print(path.relative_to(folder).with_suffix(""))
    return 0


if __name__ == "__main__":
    sys.exit(main())
