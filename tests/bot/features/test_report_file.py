import csv
import io
from datetime import date

import pytest

from bot.domain.people import Person
from bot.wording.report import make_report


def report_file(club, names, language="en"):
    club.ask("/puzzle A1 C5", club.coach, club.group)
    (row,) = club.store.reports.puzzles(club.group.id)
    for person, name in enumerate(names, 1):
        club.store.results.begin(club.store.puzzles.with_id(row.id), Person(person, name))
    return make_report(club.store.term(club.group.id), language, "UTC", date(2027, 3, 22)).file.decode()


def test_pupils_are_listed_by_their_alphabet(club):
    names = ["Álvaro", "Łukasz", "Øystein", "Zofia", "Ґабор", "Їва", "Йосип"]
    rows = csv.DictReader(io.StringIO(report_file(club, names[::-1])[1:]))
    assert [row["Pupil"] for row in rows] == names


@pytest.mark.parametrize(("language", "separator"), [("en", ";"), ("uk", ",")])
def test_no_part_of_a_name_becomes_a_formula_under_the_other_separator(club, language, separator):
    file = io.StringIO(report_file(club, [f"a{separator}=1"], language))
    _, row = csv.reader(file, delimiter=separator)
    assert row[0].startswith(f"a{separator}=1")
