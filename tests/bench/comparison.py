"""Grades one class with the plain loop and with stepjudge, and prints the ratios."""

import statistics
from pathlib import Path
from typing import Any, NamedTuple

import plain_loop
from measure import Cost, Grader, row, timed
from recipes import EXTENSIONS

SEED = "bench"
MODES: dict[str, list[str]] = {"stepjudge --trace none": ["--trace", "none"], "stepjudge, by default": []}
LIMITS = {"time_limit", "memory_limit"}

Submission = dict[str, Any]


class Expected(NamedTuple):
    plain: plain_loop.Result
    case_count: int


def files_by_problem(folder: Path) -> dict[str, list[Path]]:
    found = {problem.name: sorted(file for file in problem.iterdir() if file.suffix in EXTENSIONS)
             for problem in sorted(folder.iterdir()) if problem.is_dir()}
    if not any(found.values()):
        raise SystemExit(f"{folder} must hold a folder for each problem, such as friends4/, with a file a student.")
    return {problem: files for problem, files in found.items() if files}


def grade(grader: Grader, folder: Path, jobs: int, *options: str) -> tuple[Cost, dict[str, Submission]]:
    """The submissions are keyed by PROBLEM/STUDENT."""
    with timed() as cost:
        results = [grader.run("grade", problem, *files, "--seed", SEED, "--jobs", jobs, "--timings", *options)
                   for problem, files in files_by_problem(folder).items()]
    return cost, {f"{result['problem']}/{submission['student']}": submission
                  for result in results for submission in result["submissions"]}


def agree(submission: Submission, plain: plain_loop.Result, case_count: int) -> bool:
    """On every case, unless a limit made either side leave some out."""
    verdicts = {case["name"]: case["verdict"] for case in submission["cases"]}
    if plain.timed_out or LIMITS & set(verdicts.values()):
        return bool(submission["verdict"] == "accepted") == (len(plain.passed) == case_count)
    return {name for name, verdict in verdicts.items() if verdict == "accepted"} == set(plain.passed)


def stages(grader: Grader) -> str:
    total = grader.stages.total()
    return ", ".join(f"{stage} {spent / total:.0%}" for stage, spent in grader.stages.most_common())


def run_plain_loop(problems: dict[str, list[Path]], lister: Grader, jobs: int) -> tuple[Cost, dict[str, Expected]]:
    """The results are keyed by PROBLEM/STUDENT."""
    total, expected = Cost(), {}
    for problem, files in problems.items():
        cases = lister.run("cases", problem, "--seed", SEED, "--reveal")["cases"]
        described = lister.run("problems", "show", problem)
        with timed() as cost:
            results = plain_loop.grade(files, described, cases, jobs)
        total += cost
        expected |= {f"{problem}/{student}": Expected(result, len(cases)) for student, result in results.items()}
    failing = sum(len(plain.passed) < case_count for plain, case_count in expected.values())
    row("plain loop", total, f"{failing} fail, {sum(each.plain.timed_out for each in expected.values())} by time")
    return total, expected


def compare(title: str, folder: Path, scratch: Path, jobs: int, rounds: int) -> set[str]:
    """Gives the students on whom the two sides disagree. The sides take turns, since a machine's speed drifts."""
    cache, problems = scratch / "cache", files_by_problem(folder)
    print(f"{title}: {sum(map(len, problems.values()))} solutions of {', '.join(problems)}; {jobs} jobs")
    disputed = set()
    ratios: dict[str, list[float]] = {mode: [] for mode in MODES}
    for turn in range(rounds):
        baseline, expected = run_plain_loop(problems, Grader(scratch / "cases.db", cache), jobs)
        for number, (mode, options) in enumerate(MODES.items()):
            grader = Grader(scratch / f"{title} {turn} {number}.db", cache)
            cost, graded = grade(grader, folder, jobs, *options)
            disputed |= {key for key, each in expected.items() if not agree(graded[key], *each)}
            ratios[mode].append(baseline.wall / cost.wall)
            row(mode, cost, f"{ratios[mode][-1]:.1f}x as fast ({baseline.cpu / cost.cpu:.1f}x by CPU)")
            print(f"    {stages(grader)}")
            again, _ = grade(grader, folder, jobs, *options)
            row("  again, unchanged", again, f"{again.wall / cost.wall:.1%} of the first run")
    if rounds > 1:
        for mode, found in ratios.items():
            print(f"  {mode}: a median of {statistics.median(found):.1f}x, from {min(found):.1f} to {max(found):.1f}")
    return disputed
