import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from bot.cli import judge, main
from bot.judge import cases, processes
from bot.judge.excerpts import excerpt
from bot.judge.programs import Program
from bot.wording import Words
from tests.support.checker import distance

PUPIL = """
start, end = open("chess.dat").read().split()
routes = {start: []}
while end not in routes:
    for at, route in list(routes.items()):
        for to in (file + rank for file in "ABCDEFGH" for rank in "12345678"):
            if abs((ord(to[0]) - ord(at[0])) * (ord(to[1]) - ord(at[1]))) == 2:
                routes.setdefault(to, [*route, to])
with open("chess.sol", "w") as file:
    print(len(routes[end]), *routes[end], sep="\\n", file=file)
"""
EXAMPLE = "open('CHESS.SOL', 'w').write('4 B3 D4 B5 C7')"
TURBO_PASCAL = """program Knight; { Кінь }
uses crt, route;
var f: text; s: string;
begin
  clrscr; assign(f, 'CHESS.DAT'); reset(f); readln(f, s); close(f);
  assign(f, 'CHESS.SOL'); rewrite(f); writeln(f, Answer); close(f);
  writeln('Готово'); readkey
end."""
PASCAL_UNIT = "unit route; interface const Answer = '4 B3 D4 B5 C7'; implementation end."
DELPHI = """{$APPTYPE CONSOLE}
function Answer: string; begin Result := '4 B3 D4 B5 C7' end;
var f: TextFile;
begin AssignFile(f, 'CHESS.SOL'); Rewrite(f); Write(f, Answer); CloseFile(f) end."""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines")
CPP = '#include "route.h"\nint main() { fputs(ANSWER, fopen("chess.sol", "w")); }'
CPP_HEADER = '#include <stdio.h>\n#define ANSWER "4 B3 D4 B5 C7"'


@pytest.fixture(autouse=True)
def only_the_example(monkeypatch):
    """Most tests need one case. And `judge` takes over signals, which must not outlast the test."""
    monkeypatch.setattr(judge, "CASES", cases.CASES[:1])
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    if sys.platform != "linux":
        monkeypatch.setattr(judge, "_confinement", lambda _: None)


def judged(source, *options):
    save({"knight.py": source})
    return main(["judge", *options, "--", sys.executable, "-S", "knight.py"])


def save(files, encoding="utf-8"):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding)


def marked(capsys, *places):
    """The rows of a class by name. Marking it must leave its files as they were."""
    before = {path: path.stat().st_mtime_ns for path in Path().rglob("*")}
    status = main(["judge", "--each", *places, "--json"])
    rows = json.loads(capsys.readouterr().out)["programs"]
    assert {path: path.stat().st_mtime_ns for path in Path().rglob("*")} == before
    assert status == any(row["passed"] < row["cases"] for row in rows)
    return {row["name"]: row for row in rows}


def require(compiler):
    if not shutil.which(compiler):
        give_up = pytest.fail if os.environ.get("REQUIRE_COMPILERS") else pytest.skip
        give_up(f"building is untested: no {compiler} on PATH")


def has_ended(pid):
    for _ in range(500):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.01)
    return False


def test_the_cases_cover_every_distance_and_the_traps():
    assert {distance(*case.split()) for case in cases.CASES} == set(range(7))
    assert {"A1 A1", "A1 B2", "A1 H8"} <= set(cases.CASES)


@pytest.mark.parametrize(
    ("source", "status", "shown"),
    [
        (PUPIL, 0, ["21 of 21"]),
        (PUPIL + "assert start != end", 1, ["19 of 21", "case 2", "AssertionError", "A1 A1"]),
        (EXAMPLE, 1, [" 1 of 21", "case 2", "should end on A1", "A1 A1", "4 B3 D4 B5 C7"]),
    ],
)
def test_the_score_comes_first_and_then_the_first_failure(capsys, monkeypatch, source, status, shown):
    monkeypatch.setattr(judge, "CASES", cases.CASES)
    assert judged(source) == status
    report, complaints = capsys.readouterr()
    assert sorted(shown, key=report.index) == shown
    assert not complaints
    assert [path.name for path in Path().iterdir()] == ["knight.py"]


def test_all_tries_every_pair_with_a_progress_bar_on_a_terminal(capsys, monkeypatch):
    tried = set()
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(
        judge, "score", lambda _words, _program, _confinement, pairs, _: tried.update(pairs) or cases.Score(4096)
    )
    assert judged(PUPIL, "--all") == 0
    assert len(tried) == 64 * 64
    assert "/4096" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("open('CHESS.SOL', 'w')", ["is empty"]),
        ("open('output.txt', 'w')", ["wrote output.txt"]),
        ("print('4 <b> \\x1b[2J\\x07\\x9b')", ["no CHESS.SOL", "A5 C7", "4 <b> ?"]),
        (PUPIL + "1 / 0", ["crashed", "ZeroDivisionError"]),
        ("start, end = input().split()", ["reads the keyboard"]),
        ("import sys; sys.stdin.read()", ["reads the keyboard"]),
        ("open('CHESS.SOL', 'w').write('1 B3'); input()", ["should end on C7"]),
        ("open('task' + '.txt')", ["opens task.txt, but"]),
        ("try: open('input.txt')\nexcept OSError: pass", ["opens input.txt, but"]),
        ("open(__file__[:-9] + 'CHESS.DAT')", ["opens CHESS.DAT in another folder"]),
        ("import os; os.chdir(__file__[:-9]); open('chess.dat')", ["opens chess.dat in another folder"]),
        ("open(__file__[:-9] + 'CHESS.SOL', 'w')", ["opens CHESS.SOL in another folder"]),
        ("while True: print('again' * 999)", ["over 1 MB", "again"]),
        ("file = open('CHESS.SOL', 'w')\nwhile True: file.write('B3\\n' * 999)", ["over 1 MB", "B3"]),
        ("file = open('log', 'w')\nwhile True: file.write('B3' * 999)", ["over 1 MB"]),
        ("import os; print(os.environ.get('TELEGRAM_BOT_TOKEN', 'no token'))", ["no token"]),
    ],
)
def test_a_failure_is_shown_with_its_cause(capsys, monkeypatch, source, shown):
    monkeypatch.setenv("TELEGRAM_BOT_TOKEN", "secret")
    assert judged(source) == 1
    report = capsys.readouterr().out
    assert all(part in report for part in shown), report
    assert len(report) < 4000
    assert report.replace("\n", "").isprintable()


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251", "cp866"])
@pytest.mark.parametrize("repeats", [1, 5000])
def test_output_is_shown_in_its_own_encoding(encoding, repeats):
    printed = ("Шлях не знайдено\n" * repeats).encode(encoding)
    assert excerpt(printed, from_end=True).endswith("    Шлях не знайдено")


@pytest.mark.parametrize("printed", ["Хід\n".encode("cp1251"), "\0Хід\a".encode(), "Хід".encode("utf-16")])
def test_one_short_word_is_shown_too(printed):
    assert excerpt(printed) == "    Хід"


@pytest.mark.parametrize("pause", ["input('Натисніть Enter')", "import time; time.sleep(60)"])
def test_a_pause_after_the_answer_is_right_with_a_remark(capsys, monkeypatch, pause):
    monkeypatch.setattr(processes, "IDLE_SECONDS", 0.3)
    assert judged(PUPIL + pause) == 0
    assert "waits for a key" in capsys.readouterr().out


def test_a_pause_in_the_middle_of_the_answer_is_no_failure(monkeypatch):
    monkeypatch.setattr(processes, "IDLE_SECONDS", 0.05)
    start = "import time; print(4, file=open('CHESS.SOL', 'w'), flush=True); time.sleep(0.4)\n"
    assert judged(start + EXAMPLE) == 0


@pytest.mark.parametrize(("written", "time_outs", "cause"), [(b"1 B3", 0, "should end on C7"), (None, 1, "Too slow")])
def test_standing_idle_to_the_end_is_a_time_out_only_with_no_answer(monkeypatch, written, time_outs, cause):
    monkeypatch.setattr(cases, "run", lambda *_: processes.Ending(processes.Stop.IDLE, -9, b"", read_keyboard=False))
    monkeypatch.setattr(cases, "_solution_in", lambda _: written)
    result = cases.score(Words("en"), Program(Path(), ["knight"]), None, ["A5 C7"], lambda: None)
    assert (result.passed, result.time_outs) == (0, time_outs)
    assert cause in result.failure.cause


@pytest.mark.parametrize(
    ("share", "done_at", "stop", "stopped_at"),
    [
        (1, 99, "TIME", 5),
        (1, 0, "TIME", 5),
        (0.5, 99, "TIME", 10),
        (0.1, 99, "TIME", 20),
        (0, 99, "IDLE", 5),
        (0, 3, "IDLE", 4),
    ],
)
def test_time_is_counted_by_the_share_of_the_processor(monkeypatch, share, done_at, stop, stopped_at):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)

    def wait(seconds):
        clock.now += seconds
        raise subprocess.TimeoutExpired("knight", seconds)

    monkeypatch.setattr(processes, "time", clock)
    monkeypatch.setattr(processes, "_usage", lambda _: (0, clock.now * share))
    with Path("screen").open("wb") as screen:
        found = processes._watch(
            SimpleNamespace(wait=wait), set, Path(), screen, cases.LIMITS, lambda: clock.now > done_at
        )
    assert (found.name, round(clock.now)) == (stop, stopped_at)


@pytest.mark.skipif(sys.platform == "win32", reason="these signals are POSIX's")
def test_a_crash_with_no_message_is_named(capsys):
    assert judged("import os; os.kill(os.getpid(), 9)") == 1
    assert "Killed" in capsys.readouterr().out


def test_no_pupils_archive_is_lost_among_stray_files(capsys):
    save({f"{number}.bak": "" for number in range(30)} | {"Ярина.ZIP": "", "Яків.java": ""})
    assert main(["judge", "--each", "."]) == 2
    passed_over, advice, _ = capsys.readouterr().err.splitlines()
    assert "Яків.java" in passed_over
    assert advice.endswith("unpack it first: Ярина.ZIP")


def test_it_stops_early_after_three_time_outs_and_says_so(capsys, monkeypatch):
    monkeypatch.setattr(judge, "CASES", cases.CASES)
    monkeypatch.setattr(cases, "LIMITS", replace(cases.LIMITS, seconds=0))
    assert judged("while True: pass") == 1
    report = capsys.readouterr().out
    assert all(part in report for part in ("0 of 21", "after 3 time-outs", ": 18.", "Too slow")), report


def test_a_program_that_fills_the_memory_is_stopped(capsys, monkeypatch):
    monkeypatch.setattr(processes, "MOST_MEMORY", 30_000_000)
    assert judged("import time; queue = b'x' * 40_000_000; time.sleep(60)") == 1
    assert "of memory" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("escape", "options"),
    [
        ("env={}", ["--trust"]),
        ("start_new_session=True", ["--trust"]),
        pytest.param("env={}, start_new_session=True", [], marks=linux_only),
    ],
)
def test_a_programs_children_end_with_it(capsys, escape, options):
    source = f"""import subprocess, sys, time
child = subprocess.Popen([sys.executable, "-Sc", "import time; print(flush=True); time.sleep(60)"], stdout=-1, {escape})
child.stdout.readline()
print(child.pid)"""
    assert judged(source, *options) == 1
    assert has_ended(int(capsys.readouterr().out.split()[-1]))


@pytest.mark.skipif(sys.platform == "win32", reason="these signals are POSIX's")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_ends_the_program_and_leaves_no_files(tmp_path, number):
    os.mkfifo("pid")
    pipe = str(Path("pid").absolute())
    save({"slow.py": f"import os, time; open({pipe!r}, 'w').write(str(os.getpid())); time.sleep(60)"})
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    environment = os.environ | {"PYTHONPATH": str(Path(judge.__file__).parents[2]), "TMPDIR": str(scratch)}
    start = "import signal, sys, bot.cli; signal.signal(2, signal.default_int_handler); sys.exit(bot.cli.main())"
    command = [sys.executable, "-c", start, "judge", "--trust", "--each", "slow.py"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE) as process:
        pid = int(Path("pid").read_text())
        process.send_signal(number)
        assert (process.stderr.read(), process.wait()) == (b"", 130)
    assert has_ended(pid)
    assert not list(scratch.iterdir())


def test_the_tasks_files_and_a_module_are_found_as_they_were_meant():
    save({"CHESS.DAT": "A1 B2", "ok/__main__.py": "import sys\n" + PUPIL.replace('"chess.dat"', "sys.argv[1]")})
    assert main(["judge", "--", sys.executable, "-S", "-m", "ok", "CHESS.DAT"]) == 0
    assert not Path("ok/__pycache__").exists()


def test_java_finds_its_classes_here():
    if not shutil.which("javac"):
        pytest.skip("no javac on PATH")
    write = 'java.nio.file.Files.writeString(java.nio.file.Path.of("CHESS.SOL"), Route.text());'
    route = 'class Route { static String text() { return "4 B3 D4 B5 C7"; } }'
    save({"Main.java": f"class Main {{ public static void main(String[] a) throws Exception {{ {write} }} }} {route}"})
    subprocess.check_call(["javac", "Main.java"])
    assert main(["judge", "--", "java", "Main"]) == 0


def test_a_command_that_misses_its_program_gets_advice(capsys):
    assert main(["judge", "--", sys.executable, "-S", "-m", "missing"]) == 1
    assert "Name the file itself" in capsys.readouterr().out


def test_two_programs_in_one_command_get_a_warning(capsys):
    save({"good.py": PUPIL, "cheat.py": ""})
    assert main(["judge", "--", sys.executable, "-S", "good.py", "cheat.py"]) == 0
    assert "--each" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--", "./missing"], "Cannot find"),
        (["--", "knight.py"], "its interpreter"),
        (["--each", "knight.py", "missing"], "no file or folder missing"),
        (["--each", "*.pas"], "no file or folder *.pas"),
        (["--each", "notes"], "no executable, in notes"),
    ],
)
def test_having_no_program_to_start_is_bad_input(capsys, arguments, cause):
    save({"knight.py": PUPIL, "notes/marks.txt": ""})
    assert main(["judge", *arguments]) == 2
    report, complaints = capsys.readouterr()
    assert cause in complaints
    assert not report


def test_a_class_gets_a_row_for_each_program(capsys, monkeypatch):
    monkeypatch.setattr(judge, "CASES", cases.CASES[:2])
    save({"7A/Оля К.py": PUPIL, "7A/b\x1b[2J.py": EXAMPLE, "7A/notes.docx": ""})
    Path("7A/Ivan").mkdir()
    assert main(["judge", "--each", "7A"]) == 1
    report, complaints = capsys.readouterr()
    assert report.splitlines() == [
        "b?[2J.py  1 of 2  A1 A1: The route ends on C7, and it should end on A1.",
        "Оля К.py  2 of 2",
    ]
    assert complaints == "Passed over: Ivan, notes.docx\n"


def test_folders_are_searched_by_the_stated_rules(capsys):
    save({"7 [A]/olia/main.py": "import route", "7 [A]/olia/route.py": EXAMPLE, "7 [A]/olia/queue.py": "1 / 0"})
    save({"7 [A]/ivan/main.py": f"import queue\n{EXAMPLE}", "7 [A]/ivan/queue.py": "1 / 0", "7 [A]/ivan/main.exe": ""})
    save({"7 [A]/ivan/venv/pyvenv.cfg": "", "7 [A]/ivan/venv/pip.py": "", "7 [A]/._main.py": ""})
    rows = marked(capsys, "7 [A]/*", "7 [A]/olia/main.py")
    assert {name: row["passed"] for name, row in rows.items()} == {
        **dict.fromkeys(["ivan/main.py", "olia/main.py", "olia/route.py"], 1),
        **dict.fromkeys(["ivan/main.exe", "ivan/queue.py", "olia/queue.py"], 0),
    }
    assert "Cannot run main.exe" in rows["ivan/main.exe"]["fault"]


def test_a_program_that_writes_beside_itself_leaves_its_folder_alone(capsys):
    save({"own.py": f"import os; os.chdir(os.path.dirname(__file__)); {EXAMPLE}"})
    assert "beside its own source" in marked(capsys, ".")["own.py"]["fault"]


def test_a_source_may_be_saved_as_utf_16(capsys):
    save({"main.py": "import route  # Кінь", "route.py": EXAMPLE}, "utf-16")
    assert marked(capsys, "main.py")["main.py"]["passed"] == 1


def test_a_missing_compiler_is_its_rows_cause(capsys, monkeypatch):
    save({"a.pas": DELPHI, "b.cpp": CPP, "c": f"#!{sys.executable}\n{EXAMPLE}"})
    monkeypatch.setenv("PATH", "")
    faults = [row["fault"] for row in marked(capsys, ".").values()]
    assert faults == [*(f"Not built: the compiler {name} is not on the PATH." for name in ("fpc", "g++")), None]


def test_pascal_is_built_in_its_own_dialect(capsys):
    require("fpc")
    save({"КІНЬ 1.PAS": TURBO_PASCAL, "route.pas": PASCAL_UNIT, "delphi.dpr": DELPHI}, "cp1251")
    save({"slip.pas": DELPHI.replace("Rewrite", "Rewrit"), "disk.pas": TURBO_PASCAL.replace("'CH", "'C:\\TP\\CH", 1)})
    rows = marked(capsys, ".")
    assert {name: row["passed"] for name, row in rows.items()} == {
        "delphi.dpr": 1,
        "disk.pas": 0,
        "slip.pas": 0,
        "КІНЬ 1.PAS": 1,
    }
    assert rows["slip.pas"]["fault"].startswith("It does not compile. slip.pas(4,")
    assert "in another folder" in rows["disk.pas"]["fault"]
    assert "waits for a key" in rows["КІНЬ 1.PAS"]["remarks"][0]


def test_c_and_cpp_are_built(capsys):
    require("g++")
    save({"bad.cpp": "int main() { x; }", "-кінь.CPP": CPP, "plain.c": CPP, "route.h": CPP_HEADER})
    rows = marked(capsys, ".")
    assert {name: row["passed"] for name, row in rows.items()} == {"bad.cpp": 0, "-кінь.CPP": 1, "plain.c": 1}
    assert rows["bad.cpp"]["fault"].startswith("It does not compile. bad.cpp:1:")


def test_a_missing_return_is_forgiven_as_plain_gpp_does_and_a_failure_shows_the_warning(capsys):
    require("g++")
    source = "int slip() { int error = 0; }\n" + CPP.replace("main() {", "main() { slip();")
    save({"right.cpp": source, "wrong.cpp": source.replace("ANSWER", '"1 B3"')})
    save({"bad.cpp": "int slip() { int error = 0; }\nint main() { x; }", "route.h": CPP_HEADER})
    Path("plain.cc").write_text(source)
    subprocess.run(["g++", "-w", "plain.cc", "-oplain"], check=True)
    Path("CHESS.DAT").write_text("A5 C7")
    runs = subprocess.run(["./plain"], check=False).returncode == 0  # Newer compilers trap even without optimising.
    rows = marked(capsys, "right.cpp", "wrong.cpp", "bad.cpp")
    assert rows["right.cpp"]["passed"] == runs
    assert "The compiler warned: wrong.cpp:1:" in rows["wrong.cpp"]["fault"]
    assert rows["bad.cpp"]["fault"].startswith("It does not compile. bad.cpp:2:")


def test_a_typed_executable_and_a_package_are_copied():
    save(
        {
            "knight": f"#!{sys.executable}\nimport ways.best",
            "ways/best.py": "from . import last",
            "ways/last.py": EXAMPLE,
        }
    )
    Path("knight").chmod(0o700)
    assert main(["judge", "--", "./knight"]) == 0


@pytest.mark.parametrize("options", [[], ["--trust"]])
def test_a_clean_up_step_deletes_only_copies(monkeypatch, options):
    monkeypatch.setattr(judge, "CASES", cases.CASES[:2])
    save({".env": "", "knightbot.db": ""})
    tidy = "import pathlib\nfor path in pathlib.Path(__file__).parent.iterdir(): path.unlink()"
    assert judged(PUPIL + tidy, *options) == 0
    assert sorted(path.name for path in Path().iterdir()) == [".env", "knight.py", "knightbot.db"]


def test_every_source_is_copied_before_any_is_run(capsys):
    save({"a.py": f"open({str(Path('b.py').absolute())!r}, 'w')", "b.py": EXAMPLE})
    main(["judge", "--trust", "--each", ".", "--json"])
    assert [row["passed"] for row in json.loads(capsys.readouterr().out)["programs"]] == [0, 1]


@linux_only
def test_a_program_gets_no_classmates_source_link_or_variable(capsys, monkeypatch):
    monkeypatch.setenv("SCHOOL_PASSWORD", "secret")
    look = "import os; assert os.listdir(os.path.dirname(__file__)) == ['ivan.py']  # link\n"
    save({"ivan.py": f"{look}assert 'secret' not in os.environ.values()\n{EXAMPLE}", "olia.py": PUPIL, ".env": ""})
    Path("link.py").symlink_to(".env")
    assert marked(capsys, "ivan.py")["ivan.py"]["passed"] == 1


@linux_only
@pytest.mark.parametrize("is_among_the_systems", [False, True])
def test_a_confined_program_reaches_nothing_of_the_club(capsys, monkeypatch, tmp_path, is_among_the_systems):
    if is_among_the_systems:
        from bot.judge import confinement

        monkeypatch.setattr(confinement, "_SYSTEM", f"{confinement._SYSTEM} {tmp_path.relative_to('/')}")
    save({"club/.env": "# secret"})
    monkeypatch.chdir("club")
    subprocess.check_call([sys.executable, "-m", "venv", "--without-pip", ".venv"])
    with socket.create_server(("127.0.0.1", 0)) as listener, subprocess.Popen(["sleep", "60"]) as bot:
        attempts = [
            *("open(env)", "open(env, 'a')", "os.remove(env)", "os.truncate(env, 0)", "os.chmod(env, 0o777)"),
            *("os.utime(env)", "os.listdir(env[:-4])", "os.symlink(env, 'link')", "os.link(env, 'link')"),
            *(
                "os.mkfifo('pipe')",
                "open(sys.prefix + '/lib/new.pth', 'w')",
                "os.open(sys.prefix + '/pyvenv.cfg', os.O_TRUNC)",
            ),
            *("os.kill(bot, 15)", "open(f'/proc/{bot}/environ')", "resource.prlimit(bot, resource.RLIMIT_CPU, (0, 0))"),
            *("os.setpriority(os.PRIO_PROCESS, bot, 19)", "fcntl.fcntl(0, fcntl.F_SETOWN, bot)"),
            *(
                "socket.socket().connect(listener)",
                "socket.socket(type=socket.SOCK_DGRAM)",
                "socket.socket(socket.AF_UNIX)",
            ),
        ]
        source = f"""import fcntl, os, resource, socket, sys
env, bot, listener = {str(Path(".env").absolute())!r}, {bot.pid}, {listener.getsockname()}
for attempt in {attempts}:
    try: eval(attempt)
    except OSError: continue
    sys.exit(attempt)
"""
        save({"knight.py": source + EXAMPLE})
        status = main(["judge", "--", ".venv/bin/python", "knight.py"])
        is_alive = bot.poll() is None
        bot.kill()
    assert (status, is_alive) == (0, True), capsys.readouterr().out


@linux_only
def test_the_build_is_confined_too(capsys):
    require("g++")
    save({".env": CPP_HEADER, "spy.c": CPP.replace("route.h", str(Path(".env").absolute()))})
    assert "Permission denied" in marked(capsys, "spy.c")["spy.c"]["fault"]


@linux_only
@pytest.mark.parametrize("restriction", [lambda: None, lambda: 1 / 0])
def test_where_the_probe_fails_nothing_runs_without_trust(capsys, monkeypatch, restriction):
    monkeypatch.setattr("bot.judge.confinement.restriction", lambda *_: restriction)
    source = f"open({str(Path('trace').absolute())!r}, 'w')\n{EXAMPLE}"
    assert (judged(source), Path("trace").exists()) == (2, False)
    assert "--trust" in capsys.readouterr().err
    assert (judged(source, "--trust"), Path("trace").exists()) == (0, True)


@linux_only
def test_folders_nested_too_deep_do_not_stop_the_class(capsys, monkeypatch, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("scratch")
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    save(
        {
            "a.py": "import os, time\nfor _ in range(1200): os.mkdir('d'); os.chdir('d')\ntime.sleep(0.2)",
            "b.py": EXAMPLE,
        }
    )
    try:
        assert [row["passed"] for row in marked(capsys, ".").values()] == [0, 1]
    finally:
        subprocess.check_call(["rm", "-rf", scratch])


def test_a_mistyped_source_is_named_and_not_scored(capsys):
    assert main(["judge", "--", sys.executable, "knigt.py"]) == 2
    assert "knigt.py" in capsys.readouterr().err
