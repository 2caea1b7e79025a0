"""Let a snapshot borrow wordings from the bundled prompts."""

import sqlalchemy as sa
from alembic import op

from adapters.columns import JSON

revision = "0015"
down_revision = "0014"

# What a round that is already open goes on playing by.
_EARLIER_RULES = {"know_pack_words": False, "borrow_wordings": False, "thin_board_margin": 0}


def upgrade() -> None:
    op.add_column("tl_snapshot", sa.Column("borrowed", JSON))
    run = op.get_bind().execute
    rule_sets = sa.table("tl_rules", sa.column("rules_id"), sa.column("rules", JSON))
    for rules_id, rules in run(rule_sets.select()).all():
        this = rule_sets.update().where(rule_sets.c.rules_id == rules_id)
        run(this.values(rules=_EARLIER_RULES | rules))
