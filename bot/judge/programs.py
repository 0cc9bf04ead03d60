"""Finds pupils' programs, and copies and builds each: the files of a typed command, or one file of a class."""

import glob
import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from bot.features.routes.olympiad import SOLUTION_FILE, TASK_FILE
from bot.judge.excerpts import UTF_16_MARKS, first_error, first_warning, printable
from bot.judge.processes import MEGABYTE, Cell, Confinement, Limits, run
from bot.reading import decode
from bot.wording import Words

BUILD_LIMITS = Limits(seconds=60, output=256 * MEGABYTE)
_EXECUTABLE_STARTS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"#!")
_NEVER_PROGRAMS = (".o", ".so", ".dylib", ".class")
"""Files that begin as an executable does."""
_PASCAL_UNIT = re.compile(rb"^\W*unit\s+[\w.]+\s*;", re.IGNORECASE | re.MULTILINE)
_BUILT = "knightbot_program"
"""What a source is called while it is built. A compiler may stumble over the pupil's name for it."""
_CODE = (
    *(".py", ".js", ".mjs", ".cjs", ".rb", ".php", ".lua", ".pl", ".sh"),
    *(".h", ".hpp", ".inc", ".pas", ".pp", ".java"),
    *(".dll", ".so", ".class", ".jar", ".runtimeconfig.json"),
)
"""The kinds of file that a program can import, include or load."""
_SHEBANG = re.compile(rb"#!\s*(?:\S*/env\s+)?([^\s\0]+)")


@dataclass(frozen=True)
class Program:
    """The copy of a program, and how to run it."""

    folder: Path
    command: Sequence[str | Path]
    """A word that is a Path lies in the folder."""
    built_from: Path | None = None
    warning: str = ""
    """The compiler's first."""

    def command_in(self, folder: Path) -> list[str]:
        return [str(folder / word) if isinstance(word, Path) else word for word in self.command]

    def source(self) -> bytes:
        files = (
            [self.built_from]
            if self.built_from
            else [self.folder / word for word in self.command if isinstance(word, Path)]
        )
        return b"".join(_start_of(file) for file in files if not _is_executable(file))

    def tools(self) -> list[Path]:
        """The interpreter that its command or its first line names."""
        name = self.command[0]
        if isinstance(name, Path):
            line = _SHEBANG.match(_start_of(self.folder / name))
            name = (line and shutil.which(os.fsdecode(line[1]))) or ""
        return [Path(name)] if name else []


class NotReadyError(Exception):
    """A program cannot be run. Its text is the cause, as markup."""


@dataclass(frozen=True)
class _Compiled:
    """A language that needs a compiler."""

    suffixes: tuple[str, ...]
    compilers: tuple[str, ...]
    dialects: tuple[str, ...]
    """The compiler's options for each. They are tried in turn.

    None optimises, as a pupil would not: that turns a slip such as a missing `return` into a crash.
    """


_PASCAL = _Compiled(
    (".pas", ".pp", ".dpr", ".lpr"),
    ("fpc",),
    tuple(f"-M{mode} -Sgc -l- -v0ew" for mode in ("fpc", "objfpc", "delphi", "tp")),
)
_COMPILED = (
    _PASCAL,
    _Compiled((".cpp", ".cc", ".cxx"), ("g++", "clang++"), ("",)),
    _Compiled((".c",), ("gcc", "clang"), ("-lm",)),
)
_PYTHON = (".py", ".pyw")


def copy_command(words: Words, command: Sequence[str], folder: Path) -> Program:
    """Copies what a typed command names into an empty folder. Raises NotReadyError."""
    first = shutil.which(command[0]) or command[0]
    sources = [word for word in command[1:] if word.endswith(_CODE) and re.fullmatch(r"[\w./\\][\w./\\-]*", word)]
    for named in (first, *sources):
        if not os.path.exists(named):  # noqa: PTH110 - Path.exists raises for a long word
            raise NotReadyError(words("judge.not-found", program=named))
    paths, places = _paths_in(command), {Path.cwd(): Path()}

    def copied(word: str) -> Path:
        path = Path(os.path.abspath(word))  # noqa: PTH100
        place = places.setdefault(path if path.is_dir() else path.parent, Path(str(len(places))))
        if path.is_dir():
            _copy_mentioned(path, folder / place, mentions)
            return place
        _copy_program(words, path, folder / place / path.name)
        return place / path.name

    # `java Main` and `python -m knight` look for their program in the folder where they are typed.
    mentions = os.fsencode(" ".join(word for word in command[1:] if word not in paths))
    _copy_mentioned(Path.cwd(), folder, mentions)
    rest = [copied(word) if word in paths else word for word in command[1:]]
    is_on_path = first != command[0] and Path(first).is_absolute()
    is_interpreter = rest and (Path(first).parent.name in ("bin", "Scripts") or any(folder.iterdir()))
    return Program(folder, [str(Path(first).absolute()) if is_on_path or is_interpreter else copied(first), *rest])


def names_several(command: Sequence[str]) -> bool:
    """Whether a command looks like a list of programs: an interpreter with two files, or two executables."""
    files = [Path(path) for path in _paths_in(command) if Path(path).is_file()]
    return len(files) > 1 or (Path(command[0]).is_file() and any(map(_is_executable, files)))


def _paths_in(command: Sequence[str]) -> list[str]:
    """The arguments that name a file or folder. The task's files are the case's own, and after -m comes a module."""
    return [
        word
        for previous, word in pairwise(command)
        if previous != "-m" and Path(word).name.upper() not in (TASK_FILE, SOLUTION_FILE) and os.path.exists(word)  # noqa: PTH110
    ]


def find(words: Words, places: Sequence[str]) -> tuple[dict[str, Path], list[str]]:
    """The programs in these places, by name, and the names of all else there. Raises NotReadyError."""
    try:
        given = [Path(os.path.abspath(path)) for place in places for path in _matches(words, place)]  # noqa: PTH100
        paths = dict.fromkeys(found for path in given for found in (_contents(path) if path.is_dir() else [path]))
        programs = [path for path in paths if _is_program(path)]
    except OSError as error:
        cause = words("olympiad.unreadable", file=printable(str(error.filename)), cause=error.strerror)
        raise NotReadyError(cause) from None
    names = {path: str(path) for path in paths}
    with suppress(ValueError):  # Two drives have no folder in common.
        common = os.path.commonpath([path if path.is_dir() else path.parent for path in given])
        names = {path: path.relative_to(common).as_posix() for path in paths}
    return {names.pop(path): path for path in programs}, [name for name in names.values() if name != "."]


def _matches(words: Words, place: str) -> list[str]:
    """The paths that a word stands for. Windows leaves * and ? for the program to expand."""
    if paths := [place] if os.path.exists(place) else glob.glob(place.replace("[", "[[]")):  # noqa: PTH110, PTH207
        return sorted(paths, key=str.casefold)
    raise NotReadyError(words("judge.no-path", path=printable(place)))


def _contents(folder: Path) -> Iterator[Path]:
    """The files at any depth, and the folders that have none."""
    paths = sorted((path for path in folder.iterdir() if not _is_clutter(path)), key=lambda path: path.name.casefold())
    if not paths:
        yield folder
    for path in paths:
        yield from _contents(path) if path.is_dir() and not path.is_symlink() else [path]


def _is_clutter(path: Path) -> bool:
    """Whether a tool made it: a hidden file, Python's cache or virtual environment, or what macOS adds to a zip."""
    return path.name.startswith(".") or path.name in ("__pycache__", "__MACOSX") or os.path.exists(path / "pyvenv.cfg")  # noqa: PTH110


def _is_program(path: Path) -> bool:
    is_source = path.suffix.lower() in _PYTHON or _language(path)
    return path.is_file() and (not _is_unit(path) if is_source else _is_executable(path))


def _language(path: Path) -> _Compiled | None:
    return next((language for language in _COMPILED if path.suffix.lower() in language.suffixes), None)


def _is_unit(path: Path) -> bool:
    return _language(path) is _PASCAL and bool(_PASCAL_UNIT.search(_start_of(path)))


def _is_executable(path: Path) -> bool:
    suffix = path.suffix.lower()
    is_other = suffix in (*_NEVER_PROGRAMS, *_PYTHON)
    return suffix == ".exe" or (not is_other and _start_of(path).startswith(_EXECUTABLE_STARTS))


def _start_of(path: Path) -> bytes:
    """As much of a file as a source can need, or nothing if it cannot be read."""
    if path.is_file():
        with suppress(OSError), path.open("rb") as file:
            return file.read(MEGABYTE)
    return b""


def copy_file(words: Words, path: Path, folder: Path) -> Path:
    """Copies one program of a class into an empty folder, and returns the copy. Raises NotReadyError."""
    language = _language(path)
    copy = folder / (_BUILT + language.suffixes[0] if language else path.name)
    _copy_program(words, path, copy)
    return copy


def _copy_program(words: Words, path: Path, copy: Path) -> None:
    try:
        _copy_mentioned(path.parent, copy.parent, os.fsencode(f"{path.stem}.runtimeconfig ") + _copy(path, copy))
    except OSError as error:
        raise NotReadyError(words("olympiad.unreadable", file=path.name, cause=error.strerror)) from None


def _copy(original: Path, copy: Path) -> bytes:
    """Copies a file and returns its content. Notepad can save UTF-16, which Python and these compilers do not read."""
    content = original.read_bytes()
    if content.startswith(UTF_16_MARKS):
        content = decode(content).encode()
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_bytes(content)
    copy.chmod(original.stat().st_mode & 0o700 | 0o600)
    return content


def _copy_mentioned(source: Path, target: Path, text: bytes) -> None:
    """Copies the code in a folder whose name occurs in the text, and in turn whatever that mentions."""
    text, waiting = b"__init__ __main__ " + text.lower(), set(_code_in(source))
    while mentioned := {path for path in waiting if _mentions(text, path)}:
        waiting -= mentioned
        for path in mentioned:
            if path.is_dir():
                waiting.update(_code_in(path))
            else:
                with suppress(OSError):  # It may be another pupil's, and no fault of this one.
                    text += b" " + _copy(path, target / path.relative_to(source)).lower()


def _code_in(folder: Path) -> Iterator[Path]:
    with suppress(OSError):
        for path in folder.iterdir():
            # One pupil's queue.py must not hide Python's own from the whole class.
            hides_module = path.suffix in (".py", "") and path.stem in sys.stdlib_module_names
            is_code = path.is_dir() or (path.is_file() and path.name.lower().endswith(_CODE))
            if is_code and not (hides_module or path.is_symlink() or _is_clutter(path)):
                yield path


def _mentions(text: bytes, path: Path) -> bool:
    name = os.fsencode(path.stem).lower()
    return name in text and bool(re.search(rb"(?<![a-z0-9])%b(?![a-z0-9])" % re.escape(name), text))


def prepare(words: Words, copy: Path, name: str, confinement: Confinement | None) -> Program:
    """Builds a copy, if it needs that. Raises NotReadyError."""
    if copy.suffix.lower() in _PYTHON:
        return Program(copy.parent, [sys.executable, Path(copy.name)])
    language = _language(copy)
    built, warning = _build(words, language, Cell(copy.parent, confinement), copy, name) if language else (copy, "")
    built.chmod(0o700)  # A zip or an e-mail loses the right to run it, and a confined compiler cannot give it.
    return Program(copy.parent, [Path(built.name)], copy if language else None, warning)


def _build(words: Words, language: _Compiled, cell: Cell, source: Path, name: str) -> tuple[Path, str]:
    """The executable, and the compiler's first warning. Raises NotReadyError."""
    compiler = next(filter(None, map(shutil.which, language.compilers)), None)
    if not compiler:
        raise NotReadyError(words("judge.no-compiler", compiler=language.compilers[0]))
    built, complaints = source.with_suffix(".exe"), []
    for dialect in language.dialects:
        command = [str(Path(compiler).absolute()), source.name, f"-o{built.name}", *dialect.split()]
        try:
            ending = run(command, cell, cell.folder, BUILD_LIMITS, tools=[Path(command[0])])
        except OSError as error:
            raise NotReadyError(words("judge.cannot-run", program=compiler, cause=error.strerror)) from None
        if ending.stop:
            raise NotReadyError(words("judge.compiler-stopped"))
        if not ending.status and built.is_file():
            return built, first_warning(ending.printed).replace(source.name, name)
        complaints.append(first_error(ending.printed))
    # The dialect that got furthest is the pupil's.
    complaint = max(complaints, key=lambda line: [int(number) for number in re.findall(r"[0-9]+", line)[:2]])
    raise NotReadyError(words("judge.not-compiled", error=complaint.replace(source.name, name)))
