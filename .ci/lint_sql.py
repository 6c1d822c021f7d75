"""Runs sqlfluff on the SQL as DuckDB gets it. Most templates mean nothing until their settings are filled in."""

import logging
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from trustrec import Trustrec
from trustrec.core.console import log
from trustrec.core.settings import NetworkSettings
from trustrec.db.migrate import MIGRATIONS
from trustrec.db.templates import SQL_FOLDER
from trustrec.evidence.formula import written
from trustrec.methods.predictors.files import read_predictor
from trustrec.methods.registry import PREDICTORS
from trustrec.networks.graded import RULES, rendered_rule

CONFIG = Path(__file__).parents[1] / ".sqlfluff"
# Valid DuckDB that sqlfluff cannot parse: a bound COPY path.
UNPARSED = {"data/exporting/copy"}


def save(path: Path, text: str) -> None:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{text}\n", encoding="utf-8")


class Recorder(logging.Handler):
    """Keeps the first statement made from each template."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno == logging.DEBUG and isinstance(record.args, tuple):
            name, *_, text = map(str, record.args)
            if (SQL_FOLDER / f"{name}.sql").exists() and name not in UNPARSED:
                save(self.folder / f"{name}.sql", text)


def use_everything(folder: Path) -> None:
    save(own_network := folder / "networks" / "own.sql", "")
    with Trustrec(folder / "lint.duckdb", templates=folder) as project:
        project.demo(users=100, output=folder / "report.html")
        user, item = project.sql("select user_id, item_id from ratings order by 1, 2 limit 1").iloc[0]
        other = project.sql("select max(target_id) from edges").iloc[0, 0]
        project.propagate(networks="direct,trust,signed,moletrust,tidaltrust,probable,appleseed,guha")
        for hops in (2, 1):  # the second time, the file has changed
            own_network.write_text(f"select source, target, weight, {hops} as hops from edges")
            project.predict("trust_cf@own")
        project.explain(user, target=str(other), network="own")
        project.predict("profile_trust_cf,trust_cf@moletrust", split="kfold:2", fallback="item_mean", round=True)
        project.compare("profile_trust_cf+item_mean", "item_mean")
        project.compare("1:trust_cf@trust", "2:trust_cf@trust", metric="rmse")
        project.recommend(user)
        project.recommend(user, method="trust_cf@signed")
        project.explain(user, item)
        project.explain(user, target=str(other))
        project.export("ratings", folder / "ratings.csv")
        project.predict("trust_cf@trust", split="last:1", control="rewired", sample_users=0.5)
        save(folder / "standing.sql", "avg(trusted_by)")
        project.predict("standing", segment="all")
        project.predict("popular", top=10)
        lists = project.sql("select user_id, item_id, rank from lists where method = 'popular'")
        project.predict("popular", top=10, imports={"outside": lists})
        project.predict("trust_cf@direct", threshold="0,0.5", validate=0.2)
        cut = project.sql("select quantile_disc(rated_at, 0.8) from ratings").iloc[0, 0]
        project.predict("popular@direct", top=5, threshold="0,0.5", validate=0.2, split=f"time:{cut}", sample_users=0.5)
        project.signs(split="kfold:2")
        project.signs(pairs=(edges := project.sql("from edges limit 50")))
        project.signs("reputation", test=edges[["source_id", "target_id", "weight"]])
        project.compare("fitted", "signed")
        project.report(folder / "signs.html", runs=project.runs().query("task == 'signs'").run_id)
        project.people(split="holdout:0.2")
        with patch("trustrec.methods.rankers.learned.fit.FEWEST_HITS", 1):  # so few edges would not be fitted
            project.people(user)
        project.fit()
        listed = project.recommend(user).item_id[0]
        for method in ("learned@direct", "mixed@direct"):
            project.explain(user, listed, method=method)
        project.recommend([user, "stranger"], allow_unknown=True)
        project.recommend(all=True)
        project.similar(listed)
        with patch("trustrec.methods.rankers.learned.fit.FEWEST_HITS", 1):
            project.fit("learned@direct,learned@signed,blend")
            project.fit()
        for ranker in ("learned@signed", "mixed@direct"):
            project.explain(user, project.recommend(user, method=ranker).item_id[0], method=ranker)
        project.recommend([user, "nobody"], allow_unknown=True)
        project.similar(item)
        project.status()
        project.runs()
        project.export("ratings", f"sqlite:///{folder}/shop.db", table="ratings")
        project.load(items=project.sql("select item_id, 'A title' as title, 2003 as year from items"))
        project.explain(user, item)
        project.load(
            project.sql("select *, 1 as deleted from ratings limit 1"), project.sql("from edges limit 1"), remove=True
        )
        project.sql("create table staff (id int primary key, boss int references staff (id))", write=True)
        project.sql("insert into staff values (1, null)", write=True)
        project.recommend(user)  # with a fit of earlier data
        project.forget(other)
        for append in (False, True):
            project.load(events=project.sql("select user_id, item_id from ratings"), append=append)
        project.export_split("holdout:0.5", folder / "split")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        rendered = Path(temporary) / "sql"
        log.setLevel(logging.DEBUG)
        log.addHandler(Recorder(rendered))
        # sqlglot writes a formula back with its keywords in capitals. Each is also linted as its file spells it.
        with patch("trustrec.evidence.formula.written", lambda tree: written(tree).lower()):
            use_everything(Path(temporary))
        for name, path in PREDICTORS.items():
            save(rendered / "predictors" / path.name, f"select\n{read_predictor(path).formula().text} as {name}")
        for path in RULES.glob("*.sql"):
            save(rendered / "rules" / path.name, rendered_rule(path.read_text("utf-8"), NetworkSettings()).text)
        for part in MIGRATIONS.rglob("*.sql"):
            save(rendered / part.relative_to(MIGRATIONS), part.read_text("utf-8"))
        command = ["sqlfluff", "lint", "--disable-progress-bar", "--config", CONFIG, rendered]
        print(f"Linting {len(list(rendered.rglob('*.sql')))} rendered statements.", flush=True)
        sys.exit(subprocess.call([sys.executable, "-m", *map(str, command)]))
