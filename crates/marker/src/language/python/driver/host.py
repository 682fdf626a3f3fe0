"""Runs one student's Python on one case after another, each in a fork. No student code runs here.

The first request is "load", the seccomp filter, the number of the student's files, "driver" or "",
and each file's path and text. The reply is "ok" and the numbers of the file that is marked and its
rivals, or "error" and a file's number, line and message.

Each later one is "run", cpu_ms, the standard input and the arguments. The reply is "ending cpu_ms",
what was raised, its "file line", and the standard output.
"""

from __future__ import annotations

import ast
import atexit
import builtins
import ctypes
import gc
import os
import resource
import signal
import struct
import sys
import time
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType

# These are imported once for all cases, if the program mentions them.
COMMON_MODULES = {
    "argparse",
    "array",
    "bisect",
    "collections",
    "copy",
    "dataclasses",
    "enum",
    "fileinput",
    "functools",
    "heapq",
    "itertools",
    "json",
    "math",
    "pathlib",
    "queue",
    "random",
    "re",
    "string",
    "threading",
    "typing",
}
# What online judges give a function without an import.
JUDGES_NAMES = {
    "typing": "Deque Dict List Optional Set Tuple",
    "collections": "Counter defaultdict deque",
    "heapq": "heapify heappop heappush",
    "math": "inf",
}
MOST_PRINTED = 16 << 20
OUR_FRAMES = 8
PR_SET_PDEATHSIG, PR_SET_SECCOMP, SECCOMP_MODE_FILTER = 1, 22, 2
DEFAULT_ACTION = None
LIBC = ctypes.CDLL(None)


class Source:
    """One file, compiled under its number."""

    def __init__(self, number: int, path: str, text: str) -> None:
        self.number, self.path, self.text = number, path, text
        self.name = os.path.basename(path)
        self.stem = os.path.splitext(self.name)[0]
        self.code: CodeType | Exception
        try:
            self.tree = ast.parse(text, f"<{number}>")
            self.code = compile(self.tree, f"<{number}>", "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            self.tree, self.code = ast.parse(""), error
        self.imports: set[str] = set()
        self.wants: set[str] = set()
        for node in ast.walk(self.tree):
            self.note(node)

    def note(self, node: ast.AST) -> None:
        if isinstance(node, ast.Import):
            self.imports.update(part for it in node.names for part in it.name.split("."))
        elif isinstance(node, ast.ImportFrom):
            names = [it.name for it in node.names]
            self.imports.update((node.module or "").split("."), names)
            self.wants.update(names if node.module == "student" else [])
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "student":
            self.wants.add(node.attr)

    def defines(self) -> set[str]:
        return {getattr(node, "name", "") for node in self.tree.body}

    def run_in(self, module: ModuleType) -> None:
        if isinstance(self.code, Exception):
            raise self.code
        module.__file__ = self.name
        exec(self.code, module.__dict__)


class Project:
    """A program's files. It is also the finder and loader that lets them import each other."""

    def __init__(self, request: list[bytes]) -> None:
        self.confinement = Confinement(request[1])
        fields = [field.decode() for field in request[4:]]
        files = zip(fields[::2], fields[1::2])
        self.sources = [Source(number, *file) for number, file in enumerate(files)]
        self.driver = self.sources[-1] if request[3] else None
        ranked = sorted(self.sources[: int(request[2])], key=lambda it: (self.rank(it), it.path))
        self.marked = ranked[0]
        self.rivals = [
            other
            for other in ranked[1:]
            if self.rank(other) == self.rank(self.marked) and other.text != self.marked.text
        ]
        self.modules = {source.stem: source for source in self.sources}
        folder = os.path.dirname(self.marked.path)
        for source in self.sources:
            dotted = os.path.relpath(source.path, folder or ".")[: -len(".py")].replace("/", ".")
            self.modules[dotted.removesuffix(".__init__")] = source
        self.modules["student"] = self.marked

    def rank(self, source: Source) -> tuple[int, bool, bool, bool]:
        """The least is the file that has what the driver calls, or that is run."""
        is_test = source.stem.lower().startswith("test") or bool(
            source.imports & {"unittest", "pytest", "setuptools"}
        )
        others = [other for other in self.sources if other is not source]
        is_imported = any(
            source.stem in other.imports for other in others if other.stem[:4] != "test"
        )
        found = len(self.driver.wants & source.defines()) if self.driver else 0
        return -found, is_test, is_imported, not source.text.strip()

    def import_common_modules(self) -> None:
        mentioned = set().union(*(source.imports for source in self.sources))
        for name in mentioned & COMMON_MODULES:
            __import__(name)
        for name, members in JUDGES_NAMES.items() if self.driver else []:
            module = __import__(name)
            setattr(builtins, name, module)
            for member in members.split():
                setattr(builtins, member, getattr(module, member))

    def reply(self) -> list[str]:
        for source in filter(None, [self.marked, self.driver]):
            if isinstance(source.code, Exception):
                line = getattr(source.code, "lineno", None) or 1
                message = getattr(source.code, "msg", None) or str(source.code)
                return ["error", str(source.number), str(line), message]
        return ["ok", *(str(source.number) for source in [self.marked, *self.rivals])]

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        is_package = any(other.startswith(name + ".") for other in self.modules)
        if name not in self.modules and not is_package:
            return None
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ in self.modules:
            self.modules[module.__name__].run_in(module)


class Confinement:
    """What each fork puts on itself. A fork copies every page that it touches, so it does little."""

    def __init__(self, seccomp_filter: bytes) -> None:
        # The program holds only its address, so it must be kept here.
        self.steps = ctypes.create_string_buffer(seccomp_filter)
        count = len(seccomp_filter) // 8
        self.program = struct.pack("HP", count, ctypes.addressof(self.steps)) if count else None
        self.prctl, self.signal = LIBC.prctl, LIBC.signal
        # The student gets one that does nothing.
        self.setrlimit = resource.setrlimit

    def apply(self, cpu_ms: int) -> None:
        seconds = cpu_ms / 1000
        # The timer gives the verdict. The limit is for code that has broken the timer.
        self.setrlimit(resource.RLIMIT_CPU, (int(seconds) + 2, int(seconds) + 2))
        signal.setitimer(signal.ITIMER_PROF, seconds)
        # Threads that wait for each other use no CPU time.
        signal.setitimer(signal.ITIMER_REAL, 2 + 10 * seconds)
        self.signal(signal.SIGXFSZ, DEFAULT_ACTION)
        self.prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        if self.program and self.prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, self.program) != 0:
            os.abort()


def import_student(project: Project) -> BaseException | None:
    """What the file does on import is kept apart: it may read the input, print, or exit."""
    module = sys.modules["student"] = ModuleType("student")
    failure = None
    try:
        project.marked.run_in(module)
    except SystemExit:
        pass
    except Exception as error:
        failure = error
    sys.stdout.flush()
    os.ftruncate(1, 0)
    os.lseek(1, 0, os.SEEK_SET)
    # `exit` closes the stream. Otherwise the student may still hold one of its methods.
    if sys.stdin.closed:
        sys.stdin = open(0, encoding="utf-8", closefd=False)
    sys.stdin.seek(0)
    return failure


def describe(error: BaseException) -> str:
    """What was raised, and on the next line the innermost place in the program's files."""
    place, trace = "", error.__traceback__
    while trace:
        name = trace.tb_frame.f_code.co_filename
        if name[1:-1].isdigit():
            place = f"{name[1:-1]} {trace.tb_lineno}"
        trace = trace.tb_next
    message = " ".join(str(error)[:300].split()).rstrip(".")
    return f"{type(error).__name__}{': ' if message else ''}{message}\n{place}"


def run_program(project: Project) -> list[BaseException]:
    """Gives what was raised and not caught."""
    raised: list[BaseException] = []
    if threading := sys.modules.get("threading"):
        setattr(threading, "excepthook", lambda failed: raised.append(failed.exc_value))
    on_import = None
    try:
        if project.driver and "student" in project.driver.imports:
            on_import = import_student(project)
        module = sys.modules["__main__"] = ModuleType("__main__")
        (project.driver or project.marked).run_in(module)
    except BaseException as error:
        lacks_name = isinstance(error, (AttributeError, ImportError, NameError))
        raised.append(on_import if on_import and lacks_name else error)
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    return [error for error in raised if not isinstance(error, SystemExit)]


def prepare_interpreter() -> None:
    """What every fork starts from."""
    sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", closefd=False)  # type: ignore[misc]
    sys.stdout = sys.__stdout__ = open(1, "w", encoding="utf-8", closefd=False)  # type: ignore[misc]
    sys.setrecursionlimit(sys.getrecursionlimit() + OUR_FRAMES)
    # Nothing waits, and the limits stay ours.
    setattr(time, "sleep", lambda _: None)
    setattr(resource, "setrlimit", lambda *_: None)


def run_in_fork(project: Project, request: list[bytes], report: int) -> None:
    project.confinement.apply(int(request[1]))
    printed = sys.stdout
    sys.argv = [project.marked.name, *map(bytes.decode, request[3:])]
    # Chance repeats.
    if random := sys.modules.get("random"):
        random.seed(1)
    for name in project.modules:
        sys.modules.pop(name, None)
    sys.meta_path.insert(0, project)
    for error in run_program(project)[:1]:
        os.write(report, describe(error).encode(errors="replace"))
    for stream in (sys.stdout, printed):
        if not getattr(stream, "closed", False):
            stream.flush()


def ending_of(status: int, is_over_time: bool) -> str:
    if not os.WIFSIGNALED(status):
        return "finished"
    endings: dict[int, str] = {
        signal.SIGPROF: "time",
        signal.SIGALRM: "time",
        signal.SIGXCPU: "time",
        signal.SIGXFSZ: "output",
        signal.SIGKILL: "time" if is_over_time else "killed",
    }
    return endings.get(os.WTERMSIG(status), "signal")


def run_case(project: Project, request: list[bytes], report: int, wire: list[int]) -> list[bytes]:
    for file in (0, 1, report):
        os.ftruncate(file, 0)
        os.lseek(file, 0, os.SEEK_SET)
    os.pwrite(0, request[2], 0)
    child = os.fork()
    if child == 0:
        try:
            for file in wire:
                os.close(file)
            run_in_fork(project, request, report)
        finally:
            os._exit(0)
    _, status, usage = os.wait4(child, 0)
    cpu_ms = int((usage.ru_utime + usage.ru_stime) * 1000)
    summary = f"{ending_of(status, cpu_ms > int(request[1]))} {cpu_ms}"
    raised, _, place = os.pread(report, 2000, 0).partition(b"\n")
    size = os.fstat(1).st_size
    printed = os.pread(1, min(size, MOST_PRINTED), max(0, size - MOST_PRINTED))
    return [summary.encode(), raised, place, printed]


def main() -> None:
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")

    def read() -> list[bytes]:
        def number() -> int:
            return int.from_bytes(requests.read(4), "big")

        return [requests.read(number()) for _ in range(number())]

    def write(fields: list[bytes]) -> None:
        sized = [len(field).to_bytes(4, "big") + field for field in fields]
        replies.write(len(fields).to_bytes(4, "big") + b"".join(sized))
        replies.flush()

    project = Project(read())
    project.import_common_modules()
    streams = [os.memfd_create("in"), os.memfd_create("out"), os.open(os.devnull, os.O_WRONLY)]
    report = os.memfd_create("report")
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    prepare_interpreter()
    # A fork then copies fewer pages.
    gc.freeze()
    write([field.encode(errors="replace") for field in project.reply()])
    while request := read():
        write(run_case(project, request, report, [requests.fileno(), replies.fileno()]))


main()
