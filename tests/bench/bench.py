"""Times stepjudge beside a plain loop, with the same cases and cores. See docs/performance.md."""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import warm_server
from classroom import EXTENSIONS, QUARTERS, make_class, make_honest_class
from comparison import compare, grade
from measure import Grader, row, timed

SMALLEST_CLASS = QUARTERS * len(EXTENSIONS)
PARTS = ["mixed", "cpp", "honest", "server"]


def prepare(scratch: Path) -> None:
    print("Once for each toolchain, and in no figure below")
    with timed() as cost:
        Grader(scratch / "prepared.db", scratch / "cache").run("doctor")
    size = sum(file.stat().st_size for file in (scratch / "cache").rglob("*") if file.is_file())
    row("preparing the languages", cost, f"{size / 1e6:.0f} MB")


def scale(scratch: Path, smaller: int, jobs: int) -> None:
    """The smaller class is graded before and after the larger, since a machine's speed drifts."""
    print(f"Growth, with traces and diagnoses, {jobs} jobs")
    measured = []
    for turn, size in enumerate([smaller, 10 * smaller, smaller]):
        grader = Grader(scratch / f"scale-{turn}.db", scratch / "cache")
        cost, _ = grade(grader, make_class(scratch / f"scale-{turn}", size), jobs)
        stored = grader.store_bytes()
        remark = f"store {stored / size / 1e3:.1f} KB each, grader's peak memory {grader.peak_kb / 1e3:.0f} MB"
        row(f"{size} solutions", cost, remark)
        measured.append((cost.wall, stored, grader.peak_kb))
    time, store, memory = (2 * large / (before + after) for before, large, after in zip(*measured))
    print(f"  time grew {time:.1f}x, the store {store:.1f}x, and memory {memory:.1f}x")


def compare_own_classes(scratch: Path, parts: list[str], size: int, jobs: int, rounds: int) -> None:
    classes = {
        "mixed": ("Mixed class", lambda folder: make_class(folder, size)),
        "cpp": ("C++ alone", lambda folder: make_class(folder, size, (".cpp",))),
        "honest": ("Honest class", make_honest_class),
    }
    for part, (title, make) in classes.items():
        if part in parts and (disputed := compare(title, make(scratch / part), scratch, jobs, rounds)):
            raise SystemExit(f"stepjudge and the plain loop disagree on {', '.join(sorted(disputed))}.")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--size", type=int, help="of the mixed and C++ classes (default 48; 100 with --scale)")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)), help="default: every core")
    parser.add_argument("--rounds", type=int, default=1, help="times that each class is compared (default 1)")
    chosen = parser.add_mutually_exclusive_group()
    chosen.add_argument("--only", choices=PARTS, action="append", help="run this part; may be repeated")
    chosen.add_argument("--class", dest="folder", metavar="DIR", type=Path,
                        help="grade this class, which has a folder of files for each problem")
    chosen.add_argument("--scale", action="store_true", help="grade SIZE and ten times SIZE, with no plain loop")
    options = parser.parse_args()
    if options.size is None:
        options.size = 100 if options.scale else 48
    if min(options.jobs, options.size, options.rounds) < 1:
        parser.error("--size, --jobs and --rounds must be at least 1")
    if not options.scale and options.size % (QUARTERS if options.only == ["cpp"] else SMALLEST_CLASS) != 0:
        parser.error(f"--size must be a multiple of {SMALLEST_CLASS}, so that a quarter of each language is wrong")
    if options.folder and not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder")
    return options


def main() -> None:
    options = parse_options()
    with TemporaryDirectory(prefix="stepjudge-bench-") as name:
        scratch = Path(name)
        scratch.chmod(0o755)
        prepare(scratch)
        if options.scale:
            scale(scratch, options.size, options.jobs)
        elif options.folder:
            # The plain loop can't call every form of solution that stepjudge can, so this is no reason to stop.
            for student in sorted(compare("Your class", options.folder, scratch, options.jobs, options.rounds)):
                print(f"  The two sides disagree on {ascii(student)}.")
        else:
            parts = options.only or PARTS
            compare_own_classes(scratch, parts, options.size, options.jobs, options.rounds)
            if "server" in parts:
                warm_server.measure(scratch)


if __name__ == "__main__":
    main()
