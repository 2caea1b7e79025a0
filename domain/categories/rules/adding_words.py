"""Adding words to one category until too many have been rejected."""

from collections.abc import Sequence
from typing import Self

from domain.categories.judge.verdicts import Question, Verdict
from domain.categories.kinds import answer_forms
from domain.categories.rules.state import MoveContext, OwnWord, State, already_played
from domain.common.values import Value


class AddedWord(Value):
    word: OwnWord


class AddingWords(State[AddedWord]):
    category: str
    rejections_left: int
    given: tuple[str, ...] = ()
    found: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()

    def ask(self, move: AddedWord, at: MoveContext) -> list[Question]:
        offered = answer_forms(move.word, self.category)
        allowed = {word for verdict in at.overturned for word in verdict.words}
        rejected = (word for word in self.rejected if word not in allowed)
        for earlier in (*self.given, *self.found, *rejected):
            if offered & answer_forms(earlier, self.category):
                raise already_played(earlier, "word")
        return [Question(self.category, (move.word,), typed="word")]

    def apply(self, move: AddedWord, verdicts: Sequence[Verdict], at: MoveContext) -> Self:
        if verdicts[0].accepted:
            return self.but(found=(*self.found, move.word))
        rejected = (*self.rejected, move.word)
        return self.but(rejected=rejected, rejections_left=self.rejections_left - 1)

    @property
    def score(self) -> int:
        return len(self.found)

    @property
    def is_over(self) -> bool:
        return not self.rejections_left
