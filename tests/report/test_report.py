import csv
import html
import json
import os
import random
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

import pandas as pd
import pytest
from random_data import SCALE, edge_frame, loaded, query, random_edges, random_ratings, rating_frame

from trustrec import Trustrec, TrustrecError
from trustrec.data.guard import guarded_text
from trustrec.report.answers import holm

HOSTILE = Path(__file__).parents[1] / "inputs" / "hostile_ids.csv"
RATINGS, EDGES = random_ratings(0, users=80), random_edges(0, users=80, edges=500)


def camps():
    """Two camps with opposite tastes. Users trust three of their own camp. A few also trust one of the other
    camp by mistake, and the users who would reach that one through them distrust it."""
    draw = random.Random(0)
    liked = [draw.choice((-1, 1)) for _ in range(20)]
    ratings = {
        (f"u{user}", f"i{item}"): 3 + liked[item] * (-1) ** user * draw.choice((1, 2, 2))
        for user in range(80)
        for item in draw.sample(range(20), 12)
    }
    edges = {(f"u{user}", f"u{(user + step) % 80}"): 1 for user in range(80) for step in (2, 4, 6)}
    edges |= {(f"u{user}", f"u{(user + 11) % 80}"): 1 for user in range(0, 80, 4)}
    edges |= {(f"u{user}", f"u{(user + step + 11) % 80}"): -1 for user in range(0, 80, 2) for step in (2, 4, 6)}
    return ratings, edges


def written(project, tmp_path, **options):
    return project.report(tmp_path / "report.html", **options).read_text(encoding="utf-8")


def words(page):
    shown = re.sub(r"<(style|svg).*?</\1>", "", page, flags=re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", re.sub("</?(small|code)>", "", shown))).split())


def headlines(page):
    return [html.unescape(text) for text in re.findall(r"<article[^>]*>\s*<h3>(.*?)</h3>", page)]


def sections(page):
    return re.findall(r'<section id="(.*?)"', page)


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    folder = tmp_path_factory.mktemp("full")
    with loaded(*camps()) as project:
        project.predict("trust_mean@trust", horizon=[1, 3])
        project.predict("item_mean,trust_mean@trust,trust_mean@debugged,penalty_mean@direct,trust_mean@direct")
        yield project, written(project, folder, tables=folder / "tables", figures=folder / "figures"), folder / "tables"


def test_planted_effects_are_found_and_quoted_rightly(full):
    project, page, _ = full
    trust, distrust, horizon, *_ = headlines(page)
    assert trust == "With trust, trust_mean@direct beats every method without a network"
    assert distrust == "With distrust, trust_mean@debugged beats every method without a network"
    assert horizon == "With horizon 3, this method does worse"
    assert "No control was run" in page and "clearly beats item_mean, in MAE and in RMSE" in page
    found = project.compare("trust_mean@debugged", "trust_mean@trust").iloc[0]
    assert (
        f"Dropping directly distrusted users lowers MAE by {-found.difference:.4f}, or "
        f"{-found.difference / found.mae_b:.1%} (trust_mean@debugged against trust_mean@trust; "
        f"95% interval {-found.high:.4f} to {-found.low:.4f})"
    ) in words(page)


def test_a_network_that_helps_lists_is_found(tmp_path):
    """Eight circles of users, each with its own items."""
    ratings = {(f"u{user}", f"i{user % 8}-{item}"): 5 for user in range(80) for item in range(16)}
    edges = {(f"u{user}", f"u{(user + step) % 80}"): 1 for user in range(80) for step in (8, 16)}
    with loaded(ratings, edges) as project:
        ndcg = project.predict("popular,popular@direct", top=3, split="kfold:2").query("segment == 'all'").ndcg
        page = written(project, tmp_path)
    assert headlines(page) == ["With the network, popular@direct beats every ranker without a network"]
    assert f"raises NDCG by {ndcg.iloc[1] - ndcg.iloc[0]:.4f}" in page
    assert "over 80 users" in page


def test_a_report_on_events_speaks_of_lists_and_of_no_ratings(tmp_path):
    pairs = [(f"u{user}", f"i{user % 8}-{item}") for user in range(80) for item in range(16)]
    edges = {(f"u{user}", f"u{(user + step) % 80}"): 1 for user in range(80) for step in (8, 16)}
    with Trustrec(":memory:") as project:
        project.load(events=pd.DataFrame(pairs, columns=["user_id", "item_id"]))
        pages = {"No trust is loaded": written(project, tmp_path)}
        project.load(trust=edge_frame(edges))
        pages["No lists have been scored yet"] = written(project, tmp_path)
        project.predict("popular")
        pages["Run 1 has no ranker with a network"] = written(project, tmp_path)
        project.predict("popular,popular@direct")
        pages["scored against all events that are hidden"] = page = written(project, tmp_path)
        with pytest.raises(TrustrecError, match="Run 2 scored lists, which have no mae"):
            project.compare("popular@direct", "popular", metric="mae")
        project.load(rating_frame(RATINGS), scale=SCALE)
        pages["loaded earlier"] = written(project, tmp_path)
    assert headlines(page) == ["With the network, popular@direct beats every ranker without a network"]
    assert sections(page) == ["findings", "comparisons", "lists", "terms", "settings"]
    assert "1,280 pairs of a user and an item" in words(page)
    for expected, page in pages.items():
        prose = words(page.partition('<section id="settings">')[0])
        assert expected in prose
        assert not re.search(r"\b(ratings?|scale|MAE|errors?|--horizon)\b", prose, re.I)


def test_a_sample_is_named_and_gives_way_to_a_run_of_all_users(tmp_path):
    with loaded(*camps()) as project:
        project.predict("item_mean,trust_mean@direct")
        project.predict("item_mean,trust_mean@direct,user_mean", sample_users=30)
        text = words(written(project, tmp_path, tables=tmp_path))
    assert "Run 2 scored only a sample of up to 30 users" in text and "Run 1 scored only" not in text
    assert "Run 2: leave-one-out, a sample of up to 30 users Scored on all ratings of the sample: 360 hidden" in text
    assert set(pd.read_csv(tmp_path / "tests.csv").run) == {1}


def test_many_samples_do_not_push_out_a_run_of_all_users(tmp_path):
    with loaded(*camps()) as project:
        project.predict("item_mean,trust_mean@direct", segment="all")
        for size in range(2, 6):
            project.predict("item_mean", segment="all", sample_users=size)
        written(project, tmp_path, tables=tmp_path)
    assert set(pd.read_csv(tmp_path / "tests.csv").run) == {1}


def test_every_part_is_there_and_nothing_is_fetched(full):
    _, page, _ = full
    expected = "findings comparisons error-and-coverage segments sweep reach-and-conflicts items terms settings"
    assert sections(page) == expected.split()
    assert page.count("<svg") == 5
    assert "<script" not in page
    assert all(link.startswith(("#", "data:")) for link in re.findall(r'(?:href|src)="([^"]*)"', page))


def test_tables_export_from_the_page_and_to_a_folder(full):
    project, page, folder = full
    links = dict(re.findall(r'download="(.*?)" href="data:[^,]*,(.*?)"', page))
    assert {name: unquote(text) for name, text in links.items()} == {
        path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()
    }
    stored = dict(query(project, "select method, mae from results where run_id = 3 and segment = 'all'"))
    assert pd.read_csv(folder / "run-3-errors.csv", index_col="method").mae.to_dict() == pytest.approx(stored)
    assert f"| item_mean | {stored['item_mean']:.4f} |" in re.sub(" +", " ", (folder / "run-3-errors.md").read_text())
    assert rf"item\_mean & {stored['item_mean']:.4f} &" in (latex := (folder / "run-3-errors.tex").read_text())
    assert re.findall(r"textbf{(.*?)}", latex)[0] == f"{min(stored.values()):.4f}" and r"\toprule" in latex
    assert r"\rlap{$^{*}$}" in (folder / "trust-by-segment.tex").read_text()
    for tests in ((folder / "tests.tex").read_text(), (folder / "tests.md").read_text()):
        assert "0.0001" in tests and not re.search(r"0\.0000 +[&|] +(helps|hurts)", tests)


def test_every_chart_is_saved_as_pdf_and_svg(full):
    files = sorted((full[2].parent / "figures").iterdir())
    assert [file.suffix for file in files] == [".pdf", ".svg"] * full[1].count("<svg")
    assert all(file.read_bytes().startswith(b"%PDF" if file.suffix == ".pdf" else b"<?xml") for file in files)


def test_the_latex_tables_compile_and_fit_the_page(full, tmp_path):
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex on PATH")
    tables = "".join(path.read_text(encoding="utf-8") for path in full[2].glob("*.tex"))
    text = rf"\documentclass{{article}}\usepackage{{booktabs,graphicx}}\begin{{document}}{tables}\end{{document}}"
    (tmp_path / "all.tex").write_text(text, encoding="utf-8")
    done = subprocess.run(["pdflatex", "-halt-on-error", "all.tex"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0 and "Overfull" not in done.stdout, done.stdout


def test_no_headline_credits_a_gain_that_a_method_without_a_network_beats(tmp_path):
    ratings, edges = camps()
    with loaded(ratings, edges) as project:
        project.predict(
            "item_mean,trust_mean@direct",
            imports={"oracle": rating_frame({pair: r - 0.01 for pair, r in ratings.items()})},
        )
        page = written(project, tmp_path)
    assert headlines(page)[0] == "With trust, no method is shown to beat the best one without a network"
    assert "But trust_mean@direct loses to oracle" in words(page)


def test_a_gain_in_mae_that_is_a_loss_in_rmse_is_no_gain(tmp_path):
    """One model is always off by a half. The other is exact but for one rating in eight, which it misses by 2."""
    ratings = {(f"u{user}", f"i{item}"): 3 for user in range(30) for item in range(8 + user % 3)}
    models = {"steady": dict.fromkeys(ratings, 3.5), "bold": {pair: 3 + 2 * (pair[1] == "i0") for pair in ratings}}
    with loaded(ratings) as project:
        project.predict("steady", imports={name: rating_frame(model) for name, model in models.items()})
        page = written(project, tmp_path, tables=tmp_path, baseline="steady")
        with pytest.raises(TrustrecError, match="Did you mean 'steady'"):
            written(project, tmp_path, baseline="stedy")
    assert headlines(page) == ["MAE and RMSE disagree on bold against steady"]
    assert re.search(r"lowers MAE by [^(]*, but raises RMSE by", words(page))
    latex = (tmp_path / "run-1-errors.tex").read_text()
    assert r"bold & \textbf{0.2222}\rlap{$^{*}$} & 0.6667\rlap{$^{\dagger}$}" in latex and "against steady" in latex


def test_identical_segments_are_tested_once(full):
    _, page, folder = full
    assert "“heavy users” is the same here as “all users”" in words(page)
    assert {"all", "opinionated_users"} <= (tested := set(pd.read_csv(folder / "tests.csv").segment))
    assert not tested & {"heavy_users", "connected_users", "top_connected"}


def test_a_sweep_of_any_setting_and_a_control_are_shown_and_other_runs_named(tmp_path):
    with loaded(*camps()) as project:
        for _ in range(2):
            project.predict("popular", top=3, segment="all")
        for decay, control in (("none", None), ("linear", None), ("exponential", None), ("none", "rewired")):
            project.predict("item_mean,trust_mean@trust", decay=decay, segment="all", control=control, horizon=3)
        text = words(written(project, tmp_path, tables=tmp_path))
    sweep = pd.read_csv(tmp_path / "sweep.csv", keep_default_na=False)
    assert dict(zip(sweep.run_id, sweep.decay, strict=True)) == {3: "none", 4: "linear", 5: "exponential"}
    assert "differ only in decay" in text and "This page leaves out run 1." in text
    control = pd.read_csv(tmp_path / "tests.csv", index_col="comparison").loc["trust_mean@trust against rewired 1"]
    assert (control.run, control.verdict) == (3, "helps") and "No control was run" not in text


def test_holm_on_a_worked_example():
    assert holm([0.01, 0.04, 0.03, 0.005, 0.6]) == pytest.approx([0.04, 0.09, 0.09, 0.025, 0.6])


def test_chance_differences_are_not_findings(tmp_path):
    """Of twenty outside models with equally large random errors, some beat the first by chance."""
    draw = random.Random(1)
    hidden = rating_frame(dict.fromkeys(RATINGS, 3))
    imports = {f"model_{n}": hidden.assign(rating=[draw.uniform(2, 4) for _ in RATINGS]) for n in range(20)}
    with loaded(dict.fromkeys(RATINGS, 3)) as project:
        project.predict("model_0", imports=imports)
        page = written(project, tmp_path, tables=tmp_path)
    tests = pd.read_csv(tmp_path / "tests.csv")
    assert (tests.p_value < 0.05).any()
    assert set(tests.verdict) == {"unclear", "untested"}
    assert f"this page's {tests.p_value.count()} tests" in words(page)
    assert "No clear difference between model_1 and model_0" in headlines(page)


def test_without_a_run_or_edges_it_says_what_is_missing(tmp_path):
    with loaded(RATINGS) as project:
        page = written(project, tmp_path)
        assert sections(page) == ["findings", "items"]
        assert "No trust is loaded" in page
        project.load(trust=edge_frame(dict.fromkeys(EDGES, 1)))
        page = written(project, tmp_path)
        assert "No ratings have been predicted yet" in page and "No distrust is loaded" in page


def test_without_predictions_it_shows_the_errors_and_tests_nothing(tmp_path):
    with loaded(RATINGS, EDGES) as project:
        project.predict("item_mean,trust_mean@trust", horizon=[1, 2], predictions=False)
        page = written(project, tmp_path)
    assert headlines(page) == []
    assert "without --no-predictions" in page
    assert "error-and-coverage" in sections(page) and "comparisons" not in sections(page)


def test_a_run_of_one_segment_with_a_fallback_says_so(tmp_path):
    with loaded(*camps()) as project:
        project.predict("trust_mean@direct", segment="heavy_users", fallback="item_mean")
        text = words(written(project, tmp_path))
    assert re.search(
        r"lowers MAE by [\d., or%]+ for heavy users \(trust_mean@direct\+item_mean against item_mean", text
    )
    assert "item_mean fills in" in text and "all ratings" not in text


def test_a_later_run_adds_a_segment_of_ones_own(tmp_path):
    (tmp_path / "vip.sql").write_text("select user_id from users where distrusts > 0")
    with loaded(*camps()) as project:
        project.predict("item_mean,trust_mean@direct")
        project.predict("item_mean,trust_mean@direct", segment=tmp_path / "vip.sql")
        written(project, tmp_path, tables=tmp_path)
    tests = pd.read_csv(tmp_path / "tests.csv", index_col="segment")
    assert tests.loc[["all", "vip"], ["run", "users"]].to_numpy().tolist() == [[1, 80], [2, 40]]


def test_an_empty_segment_is_no_finding(tmp_path):
    with loaded(*camps()) as project:
        project.predict("item_mean,trust_mean@trust", segment="cold_users", horizon=[1, 2])
        page = written(project, tmp_path)
    assert all(headline.startswith("Cannot tell") for headline in headlines(page))
    assert "No hidden rating falls under cold users" in page


def test_runs_on_earlier_data_are_never_mixed_with_the_current(tmp_path):
    with loaded(RATINGS, EDGES) as project:
        project.predict("item_mean,trust_mean@trust")
        project.load(rating_frame(random_ratings(1, users=80)), scale=SCALE)
        earlier = written(project, tmp_path)
        assert "loaded earlier" in earlier
        assert not {"items", "reach-and-conflicts"} & set(sections(earlier))
        project.predict("user_mean")
        current = written(project, tmp_path)
        assert "trust_mean@trust" not in current and "loaded earlier" not in current
        assert written(project, tmp_path, runs=1) == earlier
        with pytest.raises(TrustrecError, match="differ in their ratings"):
            written(project, tmp_path, runs=[1, 2])


def test_the_item_plot_does_not_grow_with_the_items(tmp_path):
    draw = random.Random(0)
    ratings = {(f"u{user}", f"i{item}"): draw.uniform(1, 5) for item in range(20_000) for user in range(3)}
    with loaded(ratings) as project:
        page = written(project, tmp_path)
    assert "0 of 20,000" in page
    assert len(page) < 150_000


@pytest.mark.parametrize(
    ("name", "message"), [("ratings.csv", "ends in .html"), ("db.html", "database itself"), ("no/a.html", "not exist")]
)
def test_it_writes_over_no_data(tmp_path, name, message):
    with loaded(RATINGS, db=tmp_path / "db.html") as project, pytest.raises(TrustrecError, match=message):
        project.report(tmp_path / name)


def test_a_failed_write_keeps_the_earlier_report(tmp_path, monkeypatch):
    def half_written(path, content):
        path.write_text(content[:100].decode())
        raise OSError(28, "No space left on device", str(path))

    (tmp_path / "report.html").write_text("earlier")
    monkeypatch.setattr(Path, "write_bytes", half_written)
    with loaded(edges=EDGES) as project, pytest.raises(TrustrecError):
        project.report(tmp_path / "report.html")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"report.html": "earlier"}


@pytest.fixture
def hostile(tmp_path):
    more = {("a", "=1+1"): 3, ("a", "</td><img src=x onerror=alert(1)>"): 1, ("a", "x" * 300): 2}
    with Trustrec(":memory:") as project:
        project.load(HOSTILE)
        project.load(rating_frame(more), append=True)
        project.predict()
        return written(project, tmp_path, tables=tmp_path), set(project.sql("from items").item_id)


def test_ids_stay_text_in_a_spreadsheet(hostile, tmp_path):
    with (tmp_path / "disputed-items.csv").open(encoding="utf-8") as file:
        assert {row["item_id"] for row in csv.DictReader(file)} == set(map(guarded_text, hostile[1])) > {"'=1+1"}


# Frames give exact widths, below the browser's narrowest window too.
MEASURE = """
onload = () => document.body.textContent = JSON.stringify([...document.querySelectorAll("iframe")].map(frame => {
    const page = frame.contentDocument, all = selector => [...page.querySelectorAll(selector)];
    all("details").forEach(folded => folded.open = true);
    return {
        overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
        charts: all("svg").map(chart => chart.getBoundingClientRect().width),
        ids: all("#table-disputed-items td:first-child").map(cell => cell.textContent),
        intruders: all("script, img").length,
    };
}));
"""


def test_in_a_browser_it_fits_wide_and_narrow_windows_and_ids_stay_text(full, hostile, tmp_path):
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if not browser:
        pytest.skip("needs chromium on PATH")
    frames = "".join(
        f'<iframe width="{width}" srcdoc="{html.escape(page)}"></iframe>'
        for page in (full[1], hostile[0])
        for width in (1280, 375)
    )
    host = tmp_path / "host.html"
    host.write_text(f'<meta charset="utf-8"><script>{MEASURE}</script>{frames}', encoding="utf-8")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    flags += " disable-sync dump-dom" + " no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [browser, *(f"--{flag}" for flag in flags.split()), f"--user-data-dir={tmp_path / 'profile'}"]
    dom = subprocess.run([*command, host.as_uri()], capture_output=True, text=True, check=True, timeout=120).stdout

    seen = json.loads(html.unescape(re.search("<body>(.*)</body>", dom, re.S)[1]))
    assert [(page["overflow"], page["intruders"]) for page in seen] == [(0, 0)] * 4
    assert [len(page["charts"]) for page in seen] == [5, 5, 2, 2]
    assert all(width > 300 for page in seen for width in page["charts"])
    assert set(seen[2]["ids"]) == hostile[1]
