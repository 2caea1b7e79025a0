"""Every set of rules that a round was ever played under, stored once."""

import hashlib

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.thinklink.rounds.tables import RulesRow
from domain.thinklink.rules import Rules


class RuleSets:
    def __init__(self, current: Rules) -> None:
        self.current_id = hashlib.sha256(current.model_dump_json().encode()).hexdigest()[:16]
        self._known = {self.current_id: current}

    def store_current(self, tx: Transaction) -> None:
        rules = self._known[self.current_id].model_dump()
        tx.insert_if_new(table_of(RulesRow), rules_id=self.current_id, rules=rules)

    def get(self, tx: Transaction, rules_id: str) -> Rules:
        if rules_id not in self._known:
            self._known[rules_id] = stored_rules(tx, rules_id)
        return self._known[rules_id]


def stored_rules(tx: Transaction, rules_id: str) -> Rules:
    return Rules.model_validate(tx.get_one(RulesRow, rules_id).rules)
