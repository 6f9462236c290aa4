"""Runs a program on one case after another, each in a fork of this interpreter.

The interpreter starts once for each batch, so this module imports nothing that isn't built into it.
"""

import gc
import marshal
import posix
import sys

import protocol
import script
from protocol import ENTRY, sentence
from replies import failure, returned, shown, student_line, wrong_type

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType

# Imported before the fork if the program asks for them. Importing these has no effect that a program could see.
USUAL_MODULES = frozenset(
    "array bisect collections copy dataclasses datetime decimal enum fractions functools heapq io itertools json math "
    "numpy operator os pprint queue random re statistics string threading time typing unittest".split()
)
HARNESS_FRAMES = 10


class Program:
    """What the builder made."""

    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:
            built = file.read()
        parts = marshal.loads(built)
        self.code: CodeType = parts[0]
        self.imports: list[str] = parts[1]
        self.counters: list[str] = parts[2]
        self.print_line: int = parts[3]
        self.may_wait = "os" in self.imports and b"wait" in built

    def call(self, solution: "Callable[..., object]", arguments: list[object]) -> object:
        return solution(*arguments)


def find_solution(names: dict[str, object]) -> "Callable[..., object] | None":
    """The function, or else the method of a class, for choice of one named Solution."""
    function = names.get("solution")
    if callable(function):
        return function
    for owner in [names.get("Solution"), *names.values()]:
        if isinstance(owner, type) and hasattr(owner, "solution"):
            method: Callable[..., object] = getattr(owner(), "solution")
            return method
    return None


def flush() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        script.flush(stream)


def new_module() -> dict[str, object]:
    module = sys.modules[protocol.MODULE_NAME] = type(sys)(protocol.MODULE_NAME)
    module.__file__ = protocol.SOURCE_NAME
    return vars(module)


def refusal(solution: "Callable[..., object]", arguments: list[object], error: TypeError) -> str:
    """The call failed before any of the student's lines ran: for its parameters, or in a decorator."""
    import inspect

    try:
        inspect.signature(solution).bind(*arguments)
    except (TypeError, ValueError):
        return f"missing {sentence('python.other_parameters', complaint=shown(error, str))}"
    code = getattr(inspect.unwrap(solution), "__code__", None)
    line = code.co_firstlineno if code and code.co_filename == protocol.SOURCE_NAME else 0
    return f"error {line} TypeError: {shown(error, str)}{sentence('python.in_wrapper')}"


def run_script(program: Program) -> str:
    names = new_module()
    names.update(open=script.open_or_input, __builtins__=sys.modules["builtins"])
    errors: list[BaseException] = []
    script.watch_threads(errors)

    def whole_run() -> int:
        status = 0
        try:
            exec(program.code, names)
        except SystemExit as ending:
            status = script.status_of(ending)
        script.shut_down(names)
        if errors:
            raise errors[0]
        return status

    protocol.send(protocol.OUTPUT, b"\n@call\n")
    try:
        return f"exit {program.call(whole_run, [])}"
    except BaseException as error:
        return failure(error, has_input=True)


def run_function(program: Program, arguments: list[object]) -> str:
    names = new_module()
    # What ends the top level early matters only if solution needs the rest.
    interruption = ""
    try:
        exec(program.code, names)
    except BaseException as error:
        interruption = failure(error, sentence("python.while_loading"))
    try:
        solution = find_solution(names)
    except BaseException as error:
        return failure(error, sentence("python.while_loading"))
    if solution is None or interruption.startswith("memory"):
        return interruption or f"missing {sentence('python.not_at_top_level')}"

    flush()
    protocol.send(protocol.OUTPUT, b"\n@call\n")
    try:
        value = program.call(solution, arguments)
        if value is None:
            return f"nothing {names.get(protocol.ENDED_NAME, 0)} {program.print_line} {wrong_type(None, ENTRY)}"
        return returned(value, ENTRY)
    except BaseException as error:
        if isinstance(error, TypeError) and not student_line(error):
            return refusal(solution, arguments, error)
        return interruption if interruption and isinstance(error, NameError) else failure(error)


def work(program: Program, request: bytes, successor: int) -> None:
    worker = posix.getpid()
    protocol.reply(f"pid {worker} {successor}")
    posix.close(protocol.REQUESTS)
    # Given back afterwards, so that a program that used up its memory can still be reported.
    reserve = bytes(1 << 20)
    try:
        reply = run_script(program) if ENTRY == "stdin" else run_function(program, protocol.decode_arguments(request))
    except MemoryError:
        reply = "memory 0 MemoryError"
    del reserve
    flush()
    if posix.getpid() == worker:
        protocol.reply(reply)


def prepare_interpreter(program: Program) -> None:
    """Makes this look like an ordinary interpreter, which it isn't for having started without `site`."""
    del sys.path[:2]  # The working folder and the prepared folder.
    del sys.argv[1:]
    if not sys.stdlib_module_names.issuperset(program.imports):
        __import__("site").main()
    for name in USUAL_MODULES.intersection(program.imports):
        try:
            __import__(name)
        except (ImportError, MemoryError):
            continue  # The program's own import reports it, with its line.
    vars(sys.modules["builtins"]).update(exit=sys.exit, quit=sys.exit)
    sys.setrecursionlimit(sys.getrecursionlimit() + HARNESS_FRAMES)
    gc.freeze()


def serve(program: Program) -> None:
    """The runner can measure only its own child. So this process does the work, and its fork takes the next request."""
    prepare_interpreter(program)
    protocol.reply("ready")
    for request in open(protocol.REQUESTS, "rb", closefd=False):
        try:
            # A program that waits for all its children must have none of ours, so it gets a new interpreter each time.
            successor = None if program.may_wait else posix.fork()
        except OSError:
            protocol.reply("fault")
            return
        if successor != 0:
            try:
                work(program, request, successor or 0)
            finally:
                posix._exit(0)


def main() -> None:
    serve(Program(sys.argv[1]))
