import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from bot.cli import main
from tests.support.checker import check_path, check_tour


def as_json(capsys, *words):
    status = main([*words, "--json"])
    return status, json.loads(capsys.readouterr().out)


def test_path_prints_the_route_and_writes_the_picture(capsys):
    assert main(["path", "a5", "-o", "route.png", "c7"]) == 0
    assert "A5 → B3 → D4 → B5 → C7" in capsys.readouterr().out
    with Image.open("route.png") as picture:
        assert picture.format == "PNG"


def test_tour_writes_an_animation():
    assert main(["tour", "A1", "5x5", "-o", "tour.GIF"]) == 0
    with Image.open("tour.GIF") as animation:
        assert animation.n_frames > 25


def test_the_documented_json(capsys):
    route = ["A5", "B3", "D4", "B5", "C7"]
    assert as_json(capsys, "path", "A5", "C7") == (
        0,
        {"status": "found", "route": route, "moves": 4, "shortest_routes": 23},
    )
    status, tour = as_json(capsys, "tour", "E4", "closed")
    check_tour(tour["route"], "E4", closed=True)
    assert (status, tour["moves"], tour["closed"]) == (0, 64, True)
    status, refusal = as_json(capsys, "tour", "B1", "5x5")
    assert (status, refusal["status"], refusal["route"]) == (1, "impossible", None)
    assert "13 dark squares" in refusal["reason"]


def test_without_a_picture_the_board_may_be_large(capsys):
    check_path(as_json(capsys, "path", "A1", "AN40", "40x40")[1]["route"], "A1", "AN40", 40, 40)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("path a9 c7", "off the board"),
        ("path a5", "missing"),
        ("tour a1 27x27 -o tour.png", "1 to 26"),
        ("tour a1 1001x5", "1 to 1000"),
        ("tour a1 -o tour.jpg", ".png or .gif"),
        ("tour a1 -o missing/tour.png", "Cannot write"),
    ],
)
def test_bad_input_exits_2_with_the_cause(capsys, words, cause):
    assert main(words.split()) == 2
    assert cause in capsys.readouterr().err
    assert not list(Path().iterdir())


@pytest.mark.parametrize("encoding", ["cp1252", "cp866"])
def test_ukrainian_survives_a_pipe_under_any_code_page(encoding):
    environment = os.environ | {"PYTHONIOENCODING": encoding, "KNIGHTBOT_LANGUAGE": "uk"}
    done = subprocess.run(
        [sys.executable, "-m", "bot", "path", "A5", "C7"], env=environment, capture_output=True, check=True
    )
    assert " → ".join(["A5", "B3", "D4", "B5", "C7"]) in done.stdout.decode()
    assert "4 ходи" in done.stdout.decode()
    assert b"?" not in done.stdout


def test_a_reader_that_stops_early_causes_no_traceback():
    command = [sys.executable, "-m", "bot", "tour", "A1", "200x200"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("language", ["en", "uk"])
def test_a_count_of_any_length_is_written_in_full(capsys, monkeypatch, language):
    monkeypatch.setenv("KNIGHTBOT_LANGUAGE", language)
    _, found = as_json(capsys, "path", "a1", "DU125", "125x125")
    check_path(found["route"], "A1", "DU125", 125, 125)
    assert found["shortest_routes"] > 10**27
    assert main(["path", "a1", "DU125", "125x125"]) == 0
    assert str(found["shortest_routes"]) in capsys.readouterr().out.replace(",", "").replace("\xa0", "")


@pytest.mark.parametrize("mark", "KQRBNP")
def test_a_piece_that_is_also_a_square_is_asked_about_and_both_ways_to_write_it_work(capsys, mark):
    def path(obstacle):
        return main(["path", "h1", "h1", "500x9", "avoid", obstacle]), "".join(capsys.readouterr())

    status, said = path(f"{mark}d5")
    assert status == 2
    assert f"“{mark} d5”" in said
    assert f"“{mark}D5”" in said
    assert path(f"{mark.lower()}d5")[0] == 2
    assert " on D5" in path(f"{mark} d5")[1]
    assert f"Walls: {mark}D5" in path(f"{mark}D5")[1]


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("A5 B3 D4 E6 C7", 0, "✅"),
        ("A5 B3 D5", 1, "from B3 to D5"),
        ("A1 B3 D4 C2", 1, "longer than needed"),
        ("A1 B3 avoid B3", 1, "❌"),
        ("1. Nb3 2. Nd4 3. Nc2", 2, "where the knight started"),
        ("A5 B9", 2, "off the board"),
        ("", 2, "missing"),
    ],
)
@pytest.mark.parametrize("is_piped", [False, True])
def test_check_marks_its_words_or_standard_input(capsys, monkeypatch, words, status, said, is_piped):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(words.encode("utf-16") if is_piped else b"")))
    assert main(["check", *([] if is_piped else words.split())]) == status
    assert said in capsys.readouterr()[status == 2]


def test_check_as_json(capsys):
    tour = as_json(capsys, "tour", "E4", "closed")[1]["route"]
    status, verdict = as_json(capsys, "check", *tour)
    assert (status, verdict["status"], verdict["route"], verdict["moves"]) == (0, "right", tour, 64)
    status, verdict = as_json(capsys, "check", "A1", "B2")
    assert (status, verdict["status"]) == (1, "wrong")
    assert "from A1 to B2" in verdict["reason"]


def test_a_file_among_the_words_gives_its_text(tmp_path, capsys):
    (tmp_path / "position.fen").write_text("4k3/8/2p5/8/8/8/8/1N2K3 w - - 0 1\n")
    (tmp_path / "output.txt").write_text("Solution:\n10 5 8\n7 2 11\n4 9 6\n1 12 3\n")
    assert main(["path", str(tmp_path / "position.fen"), "e4", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["route"][::2] == ["B1", "E4"]
    assert main(["check", str(tmp_path / "output.txt")]) == 0
    assert "Solution:" in capsys.readouterr().out
