"""The first schema. Its statements are in the folder of the same number."""

from pathlib import Path

from alembic import context, op

revision = "0001"
down_revision = None


def upgrade() -> None:
    for part in sorted(Path(__file__).with_name(revision).glob("*.sql")):
        statements = context.config.attributes["templates"].from_string(part.read_text(encoding="utf-8")).render()
        op.execute(statements.replace(":", r"\:"))
