"""Kills, full disks, company and load. STEPJUDGE_KILLS sets the number of kills."""

import os
import random
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from samples import QUICK, RIGHT, class_marks, query, write_class

SPIN = "def solution(m, n, board):\n    while True:\n        pass\n"


@contextmanager
def started(course, *arguments):
    process = subprocess.Popen([*course.command, *map(str, arguments)], cwd=course.folder, env=course.env,
                               stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                               preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    try:
        yield process
    finally:
        process.kill()
        process.communicate()


def status_of(pid):
    """A process's state, parent and start time; None once it has gone."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text(errors="replace").rpartition(") ")[2].split()
    except OSError:
        return None
    return (fields[0], int(fields[1]), fields[19]) if fields and fields[0] != "Z" else None


def descendants(pid):
    everybody = {int(name): status_of(name) for name in os.listdir("/proc") if name.isdigit()}
    found = [pid]
    for parent in found:
        found += [child for child, status in everybody.items() if status and status[1] == parent]
    return {child: everybody[child] for child in found[1:]}


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


def all_gone(processes):
    return all((status_of(pid) or "...")[2] != status[2] for pid, status in processes.items())


def spinning_worker(grader):
    """The process that runs SPIN, once it has been at it for a while."""
    for pid in descendants(grader.pid):
        try:
            busy = int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) > 4e8
            if busy and Path(f"/proc/{pid}/comm").read_text().startswith("python"):
                return pid
        except (OSError, IndexError):
            continue
    return None


def count_graded(course):
    try:
        return query(course.db, "SELECT count(*) FROM grades")[0][0] if course.db.exists() else 0
    except sqlite3.OperationalError:
        return 0


def test_kills_at_random_moments_leave_a_sound_store_no_process_and_the_same_grades(course):
    kills = int(os.environ.get("STEPJUDGE_KILLS", 6))
    problem = course.tiny_problem()
    write_class(course, 3 * kills + 3)
    course.run("doctor")
    begin = time.monotonic()
    course.run("grade", problem, "class", "--seed", "s", "--db", "calm.db")
    # Each run gets a little less far, on average, than its share of the class.
    longest = 2 * (time.monotonic() - begin) / (kills + 1)
    moments = random.Random(1)
    landed = 0
    while landed < kills:
        with started(course, "grade", problem, "class", "--seed", "s") as grader:
            time.sleep(moments.uniform(0, longest))
            processes = descendants(grader.pid)
            grader.send_signal(moments.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGINT]))
            landed += grader.wait() < 0
        wait_until(lambda: all_gone(processes))
        assert not course.db.exists() or query(course.db, "PRAGMA integrity_check") == [("ok",)]
    course.run("grade", problem, "class", "--seed", "s")
    assert class_marks(course, problem) == class_marks(course, problem, "--db", "calm.db")
    history = "SELECT submission_id, student, mistake FROM grading_history"
    assert query(course.db, history) == query(course.folder / "calm.db", history)


def test_the_next_run_clears_a_killed_runs_scratch_and_repeats_no_finished_work(course):
    problem = course.tiny_problem()
    write_class(course, 3)
    course.write("class/z.py", SPIN)
    options = ["--sandbox", "basic", "--time-limit", "100", "--jobs", "1", *QUICK]
    with started(course, "grade", problem, "class", *options) as grader:
        wait_until(lambda: count_graded(course) == 3)
        scratch = Path(os.readlink(f"/proc/{wait_until(lambda: spinning_worker(grader))}/cwd")).parent
        processes = descendants(grader.pid)
        assert scratch.exists()
    wait_until(lambda: all_gone(processes))
    course.write("class/z.py", RIGHT)
    assert course.json("grade", problem, "class", *options)["programs_run"] == 1
    assert not scratch.exists()


def test_a_case_killed_from_outside_is_run_again_and_then_is_the_graders_error(course):
    problem = course.tiny_problem()
    course.run("doctor")
    with started(course, "grade", problem, course.write("a.py", SPIN), "--time-limit", "100", *QUICK) as grader:
        for _ in range(2):
            worker = wait_until(lambda: spinning_worker(grader))
            os.kill(worker, signal.SIGKILL)
            wait_until(lambda: status_of(worker) is None)
        assert grader.wait() == 3
    assert class_marks(course, problem)["a"][:2] == ("grader_error", None)
    assert course.grade(problem, "--time-limit", "0.1", *QUICK)["a"]["verdict"] == "time_limit"


@pytest.mark.parametrize("kilobytes", [16, 200, 500, 900])
def test_a_full_disk_leaves_a_sound_store_and_the_next_run_finishes(course, kilobytes):
    problem = course.tiny_problem()
    write_class(course, 24)
    (course.folder / "disk").mkdir()
    # The small disk exists only in a mount namespace of the test's own, so the store is copied out of it.
    script = (f'mount -t tmpfs -o size={kilobytes}k none disk || exit 9; "$@" --db disk/stepjudge.db; '
              'status=$?; cp disk/* .; exit $status')
    plain = course.command
    unshare = ["unshare", "--mount", *(["--map-root-user"] if os.geteuid() else [])]
    course.command = [*unshare, "sh", "-c", script, "sh", *plain]
    assert "disk is full" in course.run("grade", problem, "class", *QUICK, status=3).stderr
    course.command = plain
    assert query(course.db, "PRAGMA integrity_check") == [("ok",)]
    scores = [row["score"] for row in course.grade(problem, "class", *QUICK).values()]
    assert scores == [100, 50, 0] * 8


def test_two_graders_and_a_reader_share_a_store(course):
    problem = course.tiny_problem()
    write_class(course, 18)
    command = ["grade", problem, "class", *QUICK]
    with started(course, *command) as one, started(course, *command) as two:
        wait_until(lambda: count_graded(course) > 0)
        with closing(sqlite3.connect(course.db, isolation_level=None)) as reader:
            reader.execute("BEGIN").execute("SELECT * FROM grades").fetchone()
            while one.poll() is None or two.poll() is None:
                assert all(mark[1] is not None for mark in class_marks(course, problem).values())
        assert (one.wait(), two.wait()) == (0, 0), one.stderr.read() + two.stderr.read()
    assert [mark[1:3] for mark in class_marks(course, problem).values()] == [(100, 1), (50, 1), (0, 1)] * 6
    assert query(course.db, "SELECT count(*), count(DISTINCT seed) FROM grading_history") == [(18, 1)]


def test_eight_busy_loops_on_the_same_core_change_no_verdict(course):
    problem = course.tiny_problem()
    slow = ("import time\ndef solution(m, n, board):\n    end = time.process_time() + 0.12\n"
            "    while time.process_time() < end:\n        pass\n    return 14 if m == 4 else 15\n")
    course.write("class/slow.py", slow)
    course.write("class/spins.py", SPIN)
    course.write("class/sleeps.py", "import time\ndef solution(m, n, board):\n    time.sleep(100)\n")
    course.run("doctor")
    core = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    course.command = [*core, *course.command]
    # With a ninth of a core, the slow one needs twice its wall limit.
    loops = [subprocess.Popen([*core, "timeout", "120", "sh", "-c", "while :; do :; done"], start_new_session=True)
             for _ in range(8)]
    try:
        graded = course.grade(problem, "class", "--time-limit", "0.2", *QUICK)
    finally:
        for loop in loops:
            loop.terminate()
            loop.wait()
    assert {key: row["verdict"] for key, row in graded.items()} == {
        "slow": "accepted", "spins": "time_limit", "sleeps": "time_limit"}
