"""Make a model folder for `ask` and `rerank`."""

from pathlib import Path

from msgspec.structs import replace

from kivonat.ask.ranking import Steps
from kivonat.errors import Refused
from kivonat.lab.hearings import Docket
from kivonat.lab.train import Say, model_draft
from kivonat.lab.train_answering import train_answering
from kivonat.lab.train_asker import FEWEST_QUESTIONS, train_weights
from kivonat.lab.trials import Questions
from kivonat.models.asker import Asker, asker_of
from kivonat.models.folder import copy_model, model_for, write_manifest


def train_qa(questions: Questions, out: Path, base: Path | None, say: Say, *, with_encoder: bool) -> None:
    with model_draft(out) as draft:
        if questions.queries:
            asker = _for_an_archive(questions, say, with_encoder=with_encoder)
        else:
            asker = _for_decisions(questions.docket, say)
        subword_lengths = copy_model(model_for(questions.language, base), draft)
        asker.save(draft)
        write_manifest(draft, questions.language, subword_lengths)


def _for_an_archive(questions: Questions, say: Say, *, with_encoder: bool) -> Asker:
    trials = questions.trials(Steps())
    _require_enough(sum(any(trial.right_threads) for trial in trials))
    asker = Asker(plain=train_weights(trials))
    if with_encoder:
        say("Training with the encoder too.")
        asker.with_encoder = train_weights(questions.trials(Steps(encoder=True)))
    say(f"Trained the ranking of answers on {len(trials):,} questions.")
    return asker


def _for_decisions(docket: Docket, say: Say) -> Asker:
    hearings = docket.hearings(Steps(intent=True))
    _require_enough(sum(each.decision in each.covered.ids for each in hearings))
    say(f"Training the ranking of decisions and sentences on {len(hearings):,} questions.")
    return replace(asker_of(None), decisions=train_answering(hearings, docket.spread))


def _require_enough(count: int) -> None:
    if count < FEWEST_QUESTIONS:
        raise Refused("wrong_schema", f"training takes {FEWEST_QUESTIONS} questions with a right answer")
