"""Rows on standard output: users' text stays text in every format."""

import csv
import io
import json
import sys
from decimal import Decimal

import pytest

from trustrec.core.formats import TABLE_ROWS, Format, Stream, show

TEXTS = ["007", "[bold]x", "a|b", "line\nbreak", "\x1b[31mred", "\x9b2J", 'say "hi", then', "日本"]


def printed(capsys, format, columns, rows):
    show(Stream(columns, iter(rows)), format)
    return capsys.readouterr().out


def test_csv_and_json_are_exact(capsys):
    rows = [(text, 0.1 + 0.2, None) for text in TEXTS]
    as_csv = list(csv.reader(io.StringIO(printed(capsys, Format.csv, "abc", rows))))
    assert as_csv == [["a", "b", "c"], *([text, "0.30000000000000004", ""] for text in TEXTS)]
    assert [tuple(row.values()) for row in json.loads(printed(capsys, Format.json, "abc", rows))] == rows


@pytest.mark.parametrize("format", Format)
def test_no_control_character_reaches_a_terminal(capsys, monkeypatch, format):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    text = printed(capsys, format, ["\x1b"], [(text,) for text in TEXTS] + [(TEXTS,)])
    assert text.replace("\n", "").isprintable()


def test_json_is_valid_and_keeps_every_column(capsys):
    row = (float("inf"), [float("nan"), Decimal("1.5")], {(1, 2): None})
    text = printed(capsys, Format.json, ["a", "a", "a_1"], [row])
    assert json.loads(text) == [{"a": None, "a_2": [None, 1.5], "a_1": {"(1, 2)": None}}]
    assert json.loads(printed(capsys, Format.json, "a", [])) == []


def test_a_table_lines_up_wide_characters_and_numbers(capsys):
    assert printed(capsys, Format.table, ["id", "n"], [("日本", 1200), ("007", 0.5)]).splitlines() == [
        "id         n",
        "----  ------",
        "日本   1,200",
        "007   0.5000",
    ]


def test_a_long_table_says_that_it_is_cut(capsys, caplog):
    caplog.set_level("INFO", "trustrec")
    assert len(printed(capsys, Format.table, "n", [(n,) for n in range(TABLE_ROWS + 5)]).splitlines()) == TABLE_ROWS + 2
    assert "first 1,000 rows" in caplog.text


def test_markup_is_escaped(capsys):
    rows = [("[trust_cf <b>|*", "50%", 1)]
    assert printed(capsys, Format.markdown, "abc", rows).splitlines()[2] == r"| \[trust_cf \<b\>\|\* | 50% |   1 |"
    latex = " ".join(printed(capsys, Format.latex, "abc", rows).split())
    assert latex.partition("{%")[2] == (
        r" \begin{tabular}{llr} \toprule a & b & c \\ \midrule "
        r"{[}trust\_cf \ensuremath{<}b\ensuremath{>}\textbar{}{*} & 50\% & 1 \\ "
        r"\bottomrule \end{tabular}}\par\smallskip"
    )


@pytest.mark.parametrize("format", [Format.table, Format.markdown, Format.latex])
def test_text_is_not_taken_for_numbers_and_no_rows_leave_the_header(capsys, format):
    assert {"007", "1e5", "1.50", "True"} <= set(
        printed(capsys, format, "abcd", [("007", "1e5", "1.50", "True")]).split()
    )
    assert {"a", "b"} <= set(printed(capsys, format, "ab", []).split())
