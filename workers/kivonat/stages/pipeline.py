"""The stages joined by their signatures. The in-process driver and the stream both run these."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from time import perf_counter
from typing import get_type_hints

from kivonat.errors import Refused
from kivonat.messages import STAGE_NAMES, Decision, Result, Sentence, StageName
from kivonat.stages.dossier import Dossier
from kivonat.stages.result import result_of
from kivonat.stages.segment import source_of
from kivonat.stages.setup import Setup


@dataclass(frozen=True)
class Stage:
    name: StageName
    function: Callable[..., object]
    needs: tuple[type, ...]  # its parameters before the setup
    makes: type

    @classmethod
    def named(cls, name: StageName) -> "Stage":
        function = import_module(f"kivonat.stages.{name}").run
        *needs, _setup, makes = get_type_hints(function).values()
        return cls(name, function, tuple(needs), makes)

    def run(self, dossier: Dossier, setup: Setup) -> Dossier:
        """Raises Refused for bad input, and SetupError for a bad setup."""
        started = perf_counter()
        made = self.function(*(dossier.by_type[kind] for kind in self.needs), setup)
        return dossier.adding(made, self.name, perf_counter() - started)


STAGES = {name: Stage.named(name) for name in STAGE_NAMES}


def advance(dossier: Dossier, last: StageName, setup: Setup) -> Dossier:
    """Run each stage up to this one that the dossier has not passed yet."""
    for name in STAGE_NAMES[: STAGE_NAMES.index(last) + 1]:
        if name not in dossier.seconds:
            dossier = STAGES[name].run(dossier, setup)
    return dossier


def summarise(decision: Decision, setup: Setup, *, explain: bool = False) -> Result:
    (answer,) = summarise_batch([decision], setup, explain=explain)
    if isinstance(answer, Refused):
        raise answer
    return answer


def summarise_batch(
    decisions: Sequence[Decision], setup: Setup, *, explain: bool = False
) -> list[Result | Refused]:
    """Each stage takes the whole batch in turn, which keeps its tables in the processor's cache."""
    batch: list[Dossier | Refused] = list(map(Dossier.of, decisions))
    for stage in STAGES.values():
        for number, dossier in enumerate(batch):
            try:
                if isinstance(dossier, Dossier):
                    batch[number] = stage.run(dossier, setup)
            except Refused as refusal:
                batch[number] = refusal
    return [result_of(each, explain=explain) if isinstance(each, Dossier) else each for each in batch]


def sentences_of(result: Result) -> list[Sentence]:
    """Each whole sentence with who speaks in it. A result that does not hold them is read again."""
    voices = result.voices
    if voices is None:
        # The text is not repaired again, since that could move its offsets.
        decision = Decision(result.id, result.text)
        split = Dossier.of(decision).adding(source_of(decision, result.language), "segment", 0)
        voices = result_of(advance(split, STAGE_NAMES[-1], Setup())).voices or []
    return [
        Sentence(result.text[each.start : each.end], each.start, each.end, each.role, each.paragraph, 0)
        for each in voices
    ]
