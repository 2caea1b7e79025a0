"""Starting, playing and quitting the games for one player."""

import strawberry

from api.categories.acting import MoveInput, PlayInput, PlayPayload, act, move
from api.categories.daily import BenchPlay, CoalitionPlay
from api.categories.judge import Judge
from api.categories.plays import CategoryGame, CategoryPlay
from api.categories.solo import (
    BridgePlay,
    HiddenPlay,
    InversePlay,
    MisfitPlay,
    PilePlay,
    StretchPlay,
    ThreadedPlay,
)
from api.categories.views import view_of
from api.context import Info
from api.errors import Payload, mutation
from api.fields import about, idempotency_key
from domain.categories.games.bridge import Span
from domain.categories.games.foraging import Offer
from domain.categories.games.hidden import Naming
from domain.categories.games.misfit import Pick, Redemption
from domain.categories.games.pile import Grouping
from domain.categories.games.sorting import Sort
from domain.categories.games.threaded import Link
from domain.categories.running.matches import open_match
from domain.categories.running.runner import Runner
from domain.categories.wording import LONGEST_CATEGORY

_CATEGORY = f"The player's own, of at most {LONGEST_CATEGORY} characters."


@strawberry.input(description="The game to play.")
class StartCategoryGameInput:
    game: CategoryGame = about("Which one.")
    idempotency_key: str | None = idempotency_key()


@strawberry.input(description="Words from the board, and what they share.")
class GroupInput:
    category: str = about(_CATEGORY)
    words: list[str] = about("As shown, in any letter case.")

    def read(self) -> Grouping:
        return Grouping(category=self.category, words=tuple(self.words))


@strawberry.input(description="Three to five words to clear.")
class PileGroupInput(GroupInput, MoveInput):
    pass


@strawberry.input(description="A sort of the whole board.")
class SortInput(MoveInput):
    groups: list[GroupInput] = about("Four, of four words each.")

    def read(self) -> Sort:
        return Sort(groups=tuple(group.read() for group in self.groups))


@strawberry.input(description="A word for one pair.")
class BridgeWordInput(MoveInput):
    pair: int = about("The number that the player saw, so that a late word never meets the next.")
    word: str | None = about("A dictionary word or known compound. Null passes.", default=None)


@strawberry.input(description="The chain's next link.")
class ThreadedLinkInput(MoveInput):
    word: str = about("From the belt.")
    category: str = about(_CATEGORY)


@strawberry.input(description="A move that is one word.")
class WordInput(MoveInput):
    word: str = about("In any letter case.")


@strawberry.input(description="A move that is one category.")
class CategoryInput(MoveInput):
    category: str = about(_CATEGORY)


@strawberry.type(description="The outcome of waking the judge.")
class PrepareJudgePayload(Payload):
    judge: Judge | None = about("As it now stands.", default=None)


@strawberry.type
class CategoryMutations:
    @mutation("Has the judge begin to load, if it must, and returns at once. Poll it until READY.")
    async def prepare_judge(self, info: Info) -> PrepareJudgePayload:
        await info.context.require_player()
        info.context.runtime.categories.court.judge.model.wake()
        return PrepareJudgePayload(judge=Judge.of(info))

    @mutation(
        "Deals a play and starts its clock. If the viewer has one open, or has had today's of a "
        "daily game, it returns that instead. For Heist it opens a lobby."
    )
    async def start_category_game(
        self, info: Info, input: StartCategoryGameInput
    ) -> PlayPayload[CategoryPlay]:
        player_id = await info.context.require_player()
        runner = info.context.runtime.categories.runners[input.game.value]
        start = open_match if runner.game.seats > 1 else Runner.start
        room = await start(runner, player_id, input.idempotency_key)
        return PlayPayload(play=view_of(runner, room, player_id))

    @mutation("Ends a play with the score that it has. In Heist, gives up the viewer's seat.")
    async def quit_category_game(self, info: Info, input: PlayInput) -> PlayPayload[CategoryPlay]:
        return await act(info, CategoryPlay, input.play_id, Runner.quit)

    @mutation("Pile: clears the words if they all fit. A category wins only once.")
    async def submit_pile_group(self, info: Info, input: PileGroupInput) -> PlayPayload[PilePlay]:
        return await move(info, PilePlay, input, input.read)

    @mutation("Bridge: one verdict for each category. After a rejection the pair stays.")
    async def submit_bridge_word(
        self, info: Info, input: BridgeWordInput
    ) -> PlayPayload[BridgePlay]:
        return await move(info, BridgePlay, input, lambda: Span(pair=input.pair, word=input.word))

    @mutation("Threaded: ties the chain's last word to one on the belt.")
    async def submit_threaded_link(
        self, info: Info, input: ThreadedLinkInput
    ) -> PlayPayload[ThreadedPlay]:
        return await move(
            info, ThreadedPlay, input, lambda: Link(word=input.word, category=input.category)
        )

    @mutation("Stretch: adds a dictionary word or known compound. A rejection ends the game.")
    async def submit_stretch_word(self, info: Info, input: WordInput) -> PlayPayload[StretchPlay]:
        return await move(info, StretchPlay, input, lambda: Offer(word=input.word))

    @mutation("Inverse: one verdict for each group.")
    async def submit_inverse_sort(self, info: Info, input: SortInput) -> PlayPayload[InversePlay]:
        return await move(info, InversePlay, input, input.read)

    @mutation("Misfit: picks the odd word out.")
    async def pick_misfit(self, info: Info, input: WordInput) -> PlayPayload[MisfitPlay]:
        return await move(info, MisfitPlay, input, lambda: Pick(word=input.word))

    @mutation("Misfit: names a category that the odd word does fit. It ends the game.")
    async def redeem_misfit(self, info: Info, input: CategoryInput) -> PlayPayload[MisfitPlay]:
        return await move(info, MisfitPlay, input, lambda: Redemption(category=input.category))

    @mutation("Coalition: the first sort that is accepted is the viewer's one entry for the day.")
    async def submit_coalition_sort(
        self, info: Info, input: SortInput
    ) -> PlayPayload[CoalitionPlay]:
        return await move(info, CoalitionPlay, input, input.read)

    @mutation("Bench: claims a dictionary word or known compound, unless someone has.")
    async def claim_bench_word(self, info: Info, input: WordInput) -> PlayPayload[BenchPlay]:
        return await move(info, BenchPlay, input, lambda: Offer(word=input.word))

    @mutation("Hidden: tries a category for the whole board. A broad one counts, for little.")
    async def submit_hidden_category(
        self, info: Info, input: CategoryInput
    ) -> PlayPayload[HiddenPlay]:
        return await move(info, HiddenPlay, input, lambda: Naming(category=input.category))
