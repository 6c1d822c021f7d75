"""Separators, headers, columns and times: chosen cases, and random data in random layouts."""

import csv
import io
import random
from datetime import datetime, timedelta

import pytest
from loading import INPUTS, read, refusal, written

from trustrec.data.reading import RATINGS, TRUST

pytestmark = pytest.mark.usefixtures("flags")
TWO = [("ann", "tea", 4.5), ("bo", "jam", 2)]
PLAIN_IDS = ["ann", "bo", "zoë", "007", "7", "12.5", "o'hara", "=1+1", "a-b_c", "9" * 25, "José", "null", "#1"]
AWKWARD_IDS = ["Lee, Ann", 'say "hi"', "a;b", "a|b", "Agent 47", "x::y", "a\tb"]
TIME_WRITERS = (
    lambda time: time.isoformat(),
    lambda time: (time + timedelta(hours=2)).isoformat() + "+02:00",
    lambda time: str(int((time - datetime(1970, 1, 1)).total_seconds())),
    lambda time: str(int((time - datetime(1970, 1, 1)).total_seconds() * 1000)),
)
HEADERS = {
    "ratings": [("user", "item", "rating", "time"), ("userId", "movieId", "Stars", "Timestamp")],
    "edges": [("source", "target", "weight", "date"), ("FOLLOWER_ID", "user_id", "sign", "created_at")],
}


def random_file(draw, shape):
    """Its bytes, and the rows that they stand for."""
    separator = draw.choice([",", "\t", ";", "|", "::", " "])
    header = draw.choice([None, *HEADERS[shape.noun]])
    ids = PLAIN_IDS + (AWKWARD_IDS if separator in ",\t;|" and draw.random() < 0.5 else [])
    width = draw.choice([2, 3, 4] if shape is TRUST else [3, 4])
    rows = [
        (
            draw.choice(ids),
            draw.choice(ids),
            draw.choice([-1, 0, 0.25, 1, 4.5, 10]) if width > 2 else 1,
            datetime(2001, 1, 1) + timedelta(seconds=draw.randrange(10**9 // 2)),
        )[: max(width, 3)]
        for _ in range(draw.randint(3, 25))
    ]
    point, write_time = draw.choice(".," if separator != "," else "."), draw.choice(TIME_WRITERS)
    table = [[a, b, f"{value:g}".replace(".", point), *map(write_time, time)][:width] for a, b, value, *time in rows]
    if header:
        remarks = draw.random() < 0.3
        table = [[*header[:width], *["remark"] * remarks], *([*row, *["fine"] * remarks] for row in table)]
        order = draw.sample(range(len(table[0])), len(table[0]))
        table = [[row[index] for index in order] for row in table]

    quoting, trailing = draw.choice([csv.QUOTE_MINIMAL] * 3 + [csv.QUOTE_ALL]), draw.random() < 0.15

    def line(cells):
        if separator == "::":
            return "::".join(cells)
        if separator == " ":
            return "".join(draw.choice([" ", "   "]) + cell for cell in cells)
        text = io.StringIO()
        csv.writer(text, delimiter=separator, quoting=quoting, lineterminator="").writerow(cells + [""] * trailing)
        return text.getvalue()

    lines = [line(cells) for cells in table]
    for _ in range(draw.randrange(3)):
        lines.insert(draw.randint(0, len(lines)), draw.choice(["", "  ", "# a remark, of sorts"]))
    lines = draw.choice([[], [], ["Spring export", ""]]) + lines
    ends = draw.choice([["\n"], ["\r\n"], ["\r"], ["\n", "\r\n"]])
    text = "".join(text + draw.choice(ends) for text in lines)
    text = text.rstrip("\r\n") if draw.random() < 0.3 else text
    return text.encode(draw.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16", "cp1252"])), rows


@pytest.mark.parametrize("seed", range(50))
@pytest.mark.parametrize("shape", [RATINGS, TRUST], ids=["ratings", "trust"])
def test_random_data_in_a_random_layout_reads_back(tmp_path, shape, seed):
    content, rows = random_file(random.Random(f"{shape.noun} {seed}"), shape)
    assert read(written(tmp_path, content), shape) == rows


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nuser;item;rating\nann;tea;4,5\nbo;jam;2",
        "Details,,Values\nuser,item,rating\nann,tea,4.5\nbo,jam,2",
        "Exported,2020-04-26\nRows,2\nuser,item,rating\nann,tea,4.5\nbo,jam,2",
        "Kunde;Artikel;Rating\nann;tea;4,5\nbo;jam;2",
        "user,item,rating,remark\nann,tea,4.5,fine\nbo,jam,2",
        "User-ID;ISBN;Book-Rating\nann;tea;4.5\nbo;jam;2",
        "customer,product,price,review_score,rating_count\nann,tea,9,4.5,7\nbo,jam,3,2,8",
        "V1,V2,V3\nann,tea,4.5\nbo,jam,2",
        ",0,1,2\n0,ann,tea,4.5\n1,bo,jam,2",
        '"","V1","V2","V3"\n"1","ann","tea",4.5\n"2","bo","jam",2',
        "0,1,2\nann,tea,4.5\nbo,jam,2",
        "# item user rating\ntea ann 4.5\njam bo 2",
        "#item,user,rating\ntea,ann,4.5\njam,bo,2",
        "Item ID  User ID  Rating\ntea      ann      4.5\njam      bo       2",
        'user, item, rating\nann, "tea", 45e-1\nbo, jam, 2.0',
        "user,item,rating\nann,tea,4.5\nuser,item,rating\nbo,jam,2",
        "id,user_name,user_id,item_id,rating (1-5)\n1,A,ann,tea,4.5\n2,B,bo,jam,2",
        "user_id:token\titem_id:token\trating:float\nann\ttea\t4.5\nbo\tjam\t2",
        "ann\ttea\t4.5\nbo\t\tjam\t2",
        'user\titem\trating\ttitle\nann\ttea\t4.5\t"Green" tea\nbo\tjam\t2\tJam',
    ],
)
def test_layouts(tmp_path, text):
    assert read(written(tmp_path, text)) == TWO


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("user_id,follower_id\nann,bo", [("bo", "ann", 1)]),
        ("user,friend\nann,bo", [("ann", "bo", 1)]),
        ("auth0|1,auth0|2,1\nauth0|2,auth0|3,-1", [("auth0|1", "auth0|2", 1), ("auth0|2", "auth0|3", -1)]),
        ("Ann Lee,Agent 47", [("Ann Lee", "Agent 47", 1)]),
        ("ann bo 0,5", [("ann", "bo", 0.5)]),
        ("% asym signed\n% 2 3 3\n1 2 -1", [("1", "2", -1)]),
        ("1 2 1000000000", [("1", "2", 1, datetime(2001, 9, 9, 1, 46, 40))]),
        ("id,from,to,note\n1,ann,bo,met at work", [("ann", "bo", 1)]),
        ("from,to,trust_weight\nann,bo,-1", [("ann", "bo", -1)]),
        ("from,to,trust\nann,bo,true\nbo,cy,False", [("ann", "bo", 1), ("bo", "cy", 0)]),
        ("from,to,sign_up_year\nann,bo,2019", [("ann", "bo", 1)]),
        ("Von;Nach\n1;2", [("1", "2", 1)]),
        ("from,to,state\nann,bo,CA\nbo,cy,NY", [("ann", "bo", 1), ("bo", "cy", 1)]),
    ],
)
def test_layouts_of_edges(tmp_path, text, rows):
    assert read(written(tmp_path, text), TRUST) == rows


@pytest.mark.parametrize(
    ("shape", "text"),
    [
        (RATINGS, (INPUTS / "ambiguous_columns.txt").read_text()),
        (RATINGS, "ann,tea,4,5\nbo,jam,2,5"),
        (RATINGS, "ann,tea,978300760"),
        (RATINGS, "user,item,date\nann,tea,2024-01-31"),
        (RATINGS, "item,rating,remark\ntea,4,fine"),
        (RATINGS, "user,item,rating,rating\nann,tea,4,5"),
        (RATINGS, "a,b,c,d\n1,10,7,4"),
        (RATINGS, "Kunde;Artikel;Note\nann;tea;4,5"),
        (RATINGS, "user,item,price\nann,tea,4.5"),
        (RATINGS, "user,item,average_rating\nann,tea,4.5"),
        (RATINGS, "user,101,102\nann,5,3\nbo,4,2"),
        (TRUST, "from,to,Gewicht\nann,bo,-1"),
        (TRUST, "from,to,Gewicht\nann,bo,0.5"),
        pytest.param(TRUST, "from,to,x\n" + "ann,bo,2\n" * 3000 + "ann,cy,-2", id="far below"),
        (TRUST, "from,to,note,x\nann,bo,fine,-1"),
        (TRUST, "from,to,mutual\nann,bo,true"),
    ],
)
def test_unclear_columns_ask_for_the_option(tmp_path, shape, text):
    assert "--ratings-columns" in refusal(read, written(tmp_path, text), shape)


@pytest.mark.parametrize("columns", ["user=who,item=1,rating=Points", "who,what,points", "2,1,4", "item,user,-,rating"])
def test_columns_can_be_stated(tmp_path, columns):
    assert read(written(tmp_path, "what,who,shelf,points\ntea,ann,7,4.5\njam,bo,8,2"), columns=columns) == TWO


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ("user=usr,item=2,rating=3", "Did you mean 'user'"),
        ("user=1,item=2,ratng=3", "Did you mean 'rating'"),
        ("1,2", "which column is the rating"),
        ("1,1,3", "twice"),
        ("1,2,9", "its 3 columns"),
        ("1,3,2", "No row can be read"),
    ],
)
def test_wrong_columns_are_refused(columns, cause):
    assert cause in refusal(read, INPUTS / "ratings.csv", columns=columns)


@pytest.mark.parametrize(
    "times",
    [
        "2024/01/31 2024/02/03",
        "31/01/2024 03/02/2024",
        "1/31/24 2/3/24",
        "31.01.2024 03.02.2024",
        "31-Jan-2024 3-Feb-2024",
        "20240131 20240203",
        "45322 45325",
        "2460340.5 2460343.5",
        "20240131T000000 20240203T020000+0200",
        "1706659200000000000 1706918400000000000",
        "2024-01-31T00:00:00Z 2024-02-02T19:00:00.000-05:00",
    ],
)
def test_times(tmp_path, times):
    path = written(tmp_path, "user,item,rating,date\na,x,1,{}\nb,x,1,{}\nc,x,1,NULL".format(*times.split()))
    assert [row[3:] for row in read(path)] == [(datetime(2024, 1, 31),), (datetime(2024, 2, 3),), ()]


def test_unclear_times_ask_for_the_option(tmp_path):
    path = written(tmp_path, "a,x,1,01/02/2024\nb,x,1,03/02/2024 13:30")
    assert "--time-format %d/%m/%Y or --time-format %m/%d/%Y" in refusal(read, path)
    assert [row[3] for row in read(path, time_format="%d/%m/%Y")] == [
        datetime(2024, 2, 1),
        datetime(2024, 2, 3, 13, 30),
    ]
    for time in ("yesterday", "01/02/24", "2024-02-30", "2024-07-01 20:00:00 BST"):
        path = written(tmp_path, f"a,x,1,2024-01-30\nb,x,1,2024-01-31\nc,x,1,{time}")
        assert f"line 3: the time '{time}'" in refusal(read, path)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("item,user,rating,shelf\ntea,ann,4.5,7\njam,bo,2,8", "item,user,rating,shelf"),
        ("user,item,shelf,points\nann,tea,7,4.5\nbo,jam,8,2", "user,item,4"),
        ("V1,V2,V3\ntea,ann,4.5\njam,bo,2", "V2,V1,V3"),
    ],
)
def test_stated_columns_may_mix_names_roles_and_numbers(tmp_path, text, columns):
    assert read(written(tmp_path, text), columns=columns, allow_no_values=True) == TWO
