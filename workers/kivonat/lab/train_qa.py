"""Make a model folder for `ask` and `rerank`."""

from pathlib import Path

from kivonat.ask.ranking import Steps
from kivonat.errors import Refused
from kivonat.lab.train import Say, model_draft
from kivonat.lab.train_asker import FEWEST_QUESTIONS, train_weights
from kivonat.lab.trials import Questions
from kivonat.models.asker import Asker
from kivonat.models.folder import copy_model, model_for, write_manifest


def train_qa(questions: Questions, out: Path, base: Path | None, say: Say, *, with_encoder: bool) -> None:
    with model_draft(out) as draft:
        trials = [asked.trial for asked in questions.trials(Steps(intent=True))]
        if sum(any(trial.right_threads) for trial in trials) < FEWEST_QUESTIONS:
            raise Refused("wrong_schema", f"training takes {FEWEST_QUESTIONS} questions with a right answer")
        asker = Asker(plain=train_weights(trials))
        if with_encoder:
            say("Training with the encoder too.")
            asker.with_encoder = train_weights(
                [asked.trial for asked in questions.trials(Steps(intent=True, encoder=True))]
            )
        subword_lengths = copy_model(model_for(questions.language, base), draft)
        asker.save(draft)
        write_manifest(draft, questions.language, subword_lengths)
        say(f"Trained the ranking of answers on {len(trials):,} questions.")
