"""What ThinkLink's commands work with."""

from dataclasses import dataclass

from domain.services import Services
from domain.thinklink.corpus.snapshots import Snapshots
from domain.thinklink.rounds.rulebook import Rulebook
from domain.thinklink.rules import Rules


@dataclass(frozen=True)
class ThinkLink(Services):
    rules: Rules  # for new rounds; an open round keeps those that it started with
    rulebook: Rulebook
    snapshots: Snapshots
