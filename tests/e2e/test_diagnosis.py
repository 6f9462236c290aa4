"""Diagnoses that stay true as things change, the instructor's flags, warnings, and programs that never end."""

import shutil
from pathlib import Path

import pytest
from driver import BINARY, ROOT, Course
from samples import RIGHT, query

CRANE = ROOT / "problems" / "crane"
SCAN = (CRANE / "submissions" / "wrong_answer" / "paired-doll-stays.py").read_text()
SQUARES = (ROOT / "problems" / "friends4" / "submissions" / "accepted" / "set-of-cells.py").read_text()


def own_crane(course: Course, *models: str) -> Path:
    """A copy of crane with its fixed cases, one small secret group, and only these mistake models."""
    folder = course.folder / "mine"
    shutil.copytree(CRANE, folder, ignore=shutil.ignore_patterns("submissions"))
    manifest = (folder / "problem.toml").read_text()
    groups = manifest[manifest.index('[[groups]]\nname = "nested"'):manifest.index("[[mistakes]]")]
    course.write("mine/problem.toml", manifest.replace(groups, "").replace("generated = 20", "generated = 6"))
    for model in models:
        course.write(f"mine/submissions/wrong_answer/{model}.py",
                     (CRANE / "submissions" / "wrong_answer" / f"{model}.py").read_text())
    return folder


def test_a_changed_model_or_reference_redoes_the_diagnosis_and_reruns_no_case(course: Course) -> None:
    problem = own_crane(course, "pairs-counted")
    course.write("student.py", SCAN)
    assert course.grade(problem, "student.py")["student"]["diagnosis"]["mistake"] is None

    course.write("mine/submissions/wrong_answer/paired-doll-stays.py", SCAN)
    report = course.json("grade", problem)
    before = report["submissions"][0]["diagnosis"]
    assert (report["cases_run"], before["mistake"]) == (0, "paired-doll-stays")

    # The new reference differs from the old one only on the counterexample, which is none of the cases.
    reference = (problem / "reference.py").read_text().replace("def solution(", "def play(")
    course.write("mine/reference.py", reference + "\n\ndef solution(board, moves):\n"
                 f"    odd = [board, moves] == {before['args']}\n    return play(board, moves) + 100 * odd\n")
    report = course.json("grade", problem)
    after = report["submissions"][0]["diagnosis"]
    assert report["cases_run"] == 0
    assert (after["args"], after["expected"]) != (before["args"], before["expected"])
    assert course.json("grade", problem)["programs_run"] == 0


@pytest.mark.parametrize("changed", ["languages/python/watch.py", "analyser.sha256"])
def test_a_changed_probe_or_analyser_redoes_traces_and_voids_no_verdict(course: Course, changed: str) -> None:
    installed = course.folder / "installed"
    shutil.copytree(BINARY.parent / "lib" / "stepjudge", installed / "lib" / "stepjudge")
    course.command = [shutil.copy(BINARY, installed)]
    problem = course.tiny_problem()
    course.write("student.py", SQUARES.replace("def solution(", "def play(")
                 + "\n\ndef solution(m, n, board):\n    return play(m, n, board) // 2\n")
    course.grade(problem, "student.py")
    outcomes = query(course.db, "SELECT * FROM outcomes")

    with open(installed / "lib" / "stepjudge" / changed, "a") as file:
        file.write("# Another release.\n")
    report = course.json("grade", problem)
    assert (report["programs_run"], report["cases_run"]) == (1, 0)
    assert query(course.db, "SELECT * FROM outcomes") == outcomes
    assert query(course.db, "SELECT count(*) FROM diagnoses") == [(2,)]
    assert all(case["comparison"] for case in report["submissions"][0]["cases"])


def test_two_mistakes_are_named_by_models_that_are_programs(course: Course) -> None:
    problem = own_crane(course, "pairs-counted", "basket-forgets", "paired-doll-stays", "last-pair-missed")
    both = (problem / "submissions" / "wrong_answer" / "last-pair-missed.py").read_text().replace("+= 2", "+= 1")
    course.write("student.py", both)
    diagnosis = course.grade(problem, "student.py")["student"]["diagnosis"]
    assert diagnosis["mistake"] in ("pairs-counted", "last-pair-missed")
    assert diagnosis["other_mistake"] in ("pairs-counted", "last-pair-missed", None)


ECHO = """name = "echo"
title.en = "Echo"

[signature]
parameters = [{ name = "n", type = "int" }]
returns = "string"

[[groups]]
name = "all"
title.en = "All"
weight = 1

[[mistakes]]
id = "too-large"
title.en = "Too large"
hint.en = "Why?"
"""


@pytest.mark.parametrize("file, text", [
    ("checker.py", "import json\n\n\ndef solution(n, expected, answer):\n"
                   "    return int(abs(n - int(json.loads(answer))) < 2)\n"),
    ("problem.toml", ECHO + "\n[answers]\ntolerance = 0.3\n"),
], ids=["checker", "tolerance"])
def test_a_counterexample_fails_by_the_problems_own_checker_or_tolerance(course: Course, file: str, text: str) -> None:
    # It is inexact from 4 on, and too far off from 6 on.
    student = "def solution(n):\n    return str(n + n * n // 16)\n"
    files = {"problem.toml": ECHO, "cases/all/forty.txt": "[40]\n", "cases/all/four.txt": "[4]\n",
             "reference.py": "def solution(n):\n    return str(n)\n",
             "validator.py": "def solution(n):\n    return int(n > 0)\n",
             "submissions/wrong_answer/too-large.py": student, file: text}
    for name, content in files.items():
        course.write(f"echo/{name}", content)
    course.write("student.py", student)
    diagnosis = course.grade("echo", "student.py")["student"]["diagnosis"]
    assert (diagnosis["args"], diagnosis["answer"], diagnosis["mistake"]) == ([6], "8", "too-large")


def test_only_the_instructor_is_told_of_a_table_of_the_public_answers(course: Course) -> None:
    cases = course.json("cases", "friends4", "--seed", "flags")["cases"]
    table = {"/".join(case["board"]): case["expected"] for case in cases if not case["secret"]}
    course.write("class/table.py", f'def solution(m, n, board):\n    return {table}.get("/".join(board), 0)\n')
    shutil.copy(ROOT / "problems/friends4/submissions/wrong_answer/top-row-never-falls.py", course.folder / "class")
    graded = course.run("grade", "friends4", "class", "--seed", "flags", "--trace", "none")
    assert "lookup table" in graded.stderr
    assert "lookup table" in course.run("results", "friends4").stdout
    assert [flag["student"] for flag in course.json("results", "friends4")["flags"]] == ["table"]
    for shown in (course.run("inspect", "table"), course.run("inspect", "table", "--json")):
        assert "lookup" not in shown.stdout + shown.stderr


def test_an_index_out_of_range_is_warned_of_beside_a_full_score(course: Course) -> None:
    problem = course.tiny_problem()
    course.write("student.cpp", "#include <string>\n#include <vector>\nusing namespace std;\n"
                 "int solution(int m, int n, vector<string> board) {\n    vector<int> seen(n);\n"
                 "    int stray = seen[n];\n    return m == 4 ? 14 : 15;\n}\n")
    assert course.grade(problem, "student.cpp", "--trace", "none")["student"]["message"] is None
    for row in (course.grade(problem)["student"], course.json("results", problem)["submissions"][0]):
        assert row["score"] == 100
        assert "line 6: an index is out of range" in row["message"]


def test_an_endless_loop_gets_the_full_limit_only_twice_and_a_slow_case_still_passes(course: Course) -> None:
    problem = course.tiny_problem('\n[[groups]]\nname = "oblong"\nweight = 1\n')
    shutil.copytree(ROOT / "problems/friends4/cases/oblong", problem / "cases" / "oblong")
    course.write("class/endless.py", "def solution(m, n, board):\n    while True:\n        pass\n")
    course.write("class/slow.py", "import time\n" + RIGHT.replace("    return", """\
    if m not in (4, 6) or n not in (5, 6):
        return -1
    start = time.process_time()
    while m == 4 or time.process_time() < start + 0.1:
        pass
    return"""))
    rows = course.grade(problem, "class", "--time-limit", "0.5")
    messages = [case["message"] for case in rows["endless"]["cases"] if case["verdict"] == "time_limit"]
    assert len(messages) == 4
    assert sum("stopped early" in message for message in messages) >= 2
    assert rows["endless"]["diagnosis"]["board"]
    assert [case["verdict"] for case in rows["slow"]["cases"][:2]] == ["time_limit", "accepted"]

    again = course.grade(problem, "--student", "endless", "--full-limits", "--trace", "none")["endless"]
    messages = [case["message"] for case in again["cases"] if case["verdict"] == "time_limit"]
    assert len(messages) == 4
    assert not any("stopped early" in message for message in messages)


def test_printing_the_answer_and_returning_zero_is_told_as_that(course: Course) -> None:
    problem = course.tiny_problem()
    course.write("student.py", SQUARES.replace("def solution(", "def play(")
                 + "\n\ndef solution(m, n, board):\n    print(play(m, n, board))\n    return 0\n")
    diagnosis = course.grade(problem, "student.py")["student"]["diagnosis"]
    assert "has to return it" in diagnosis["message"]
    assert diagnosis["mistake"] is None


@pytest.mark.parametrize("name", ["one-gap-per-column.cpp", "column-never-falls.java", "top-row-never-falls.py"])
def test_a_spare_core_changes_no_trace_or_diagnosis(course: Course, name: str) -> None:
    def graded(jobs: int) -> object:
        [row] = course.grade("friends4", file, "--seed", "s", "--jobs", jobs, "--db", f"{jobs}.db").values()
        assert row["diagnosis"]["trace_source"] == "observed"
        return row["diagnosis"], [(case["verdict"], case["comparison"]) for case in row["cases"]]

    file = ROOT / "problems" / "friends4" / "submissions" / "wrong_answer" / name
    assert graded(2) == graded(1)


def test_the_replay_of_a_trace_with_no_board_says_so(course: Course) -> None:
    course.write("echo/problem.toml", ECHO)
    course.write("echo/cases/all/four.txt", "[4]\n")
    course.write("echo/reference.py", "def solution(n):\n    return str(n)\n")
    trace = course.json("solve", "echo", "--case", "four")["trace_id"]
    assert "has no board" in course.run("replay", "--trace", trace).stdout
