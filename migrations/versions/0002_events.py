"""Events, settings as JSON, and the loaded files. Its statements are in the folder of the same number."""

from pathlib import Path

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for part in sorted(Path(__file__).with_name(revision).glob("*.sql")):
        op.execute(part.read_text(encoding="utf-8").replace(":", r"\:"))
