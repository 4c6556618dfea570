"""The three verdicts without and with the entailment model, in the folds of `claims.py`."""

from claims import FOLDS, labelled_sets
from labels import HELD_OUT
from paraphrases import rows_in
from threadpoolctl import threadpool_limits

from kivonat.checking.entailed import EntailmentOpinion
from kivonat.lab.cases import prepare
from kivonat.lab.claim_examples import examples_of
from kivonat.lab.corpus import example_of
from kivonat.lab.entailment_cache import cached_readings
from kivonat.lab.train_claims import fit_doubts
from kivonat.lab.train_entailment import claims_of, fit_entailment
from kivonat.lab.verdict_scores import verdict_scores
from kivonat.models.entailment import EntailmentWeights
from kivonat.models.folder import default_model
from kivonat.stages.setup import Setup


def models_by_fold(cases, folds):
    def outside(fold, by_decision):
        return [each for name, own in by_decision.items() if folds[name] != fold for each in own]

    base = default_model("hu")
    examples = {name: examples_of(case, base) for name, case in cases.items()}
    models = [base.with_parts(fit_doubts(outside(fold, examples))) for fold in range(FOLDS)]
    claims = {name: list(claims_of(case, models[folds[name]])) for name, case in cases.items()}
    return [model.with_parts(fit_entailment(outside(fold, claims))) for fold, model in enumerate(models)]


def opinion_of(model):
    return EntailmentOpinion(model.part(EntailmentWeights, "hu"), cached_readings)


def main():
    threadpool_limits(1)
    sets, held_out = labelled_sets(), {row["id"] for row in rows_in(HELD_OUT)}
    cases = {
        row["id"]: prepare(example_of(row["id"], row), Setup()) for rows in sets.values() for row in rows
    }
    folds = {name: number % FOLDS for number, name in enumerate(cases)}
    models = models_by_fold({name: case for name, case in cases.items() if name not in held_out}, folds)
    for name, rows in sets.items():
        tried = [(cases[row["id"]], models[folds[row["id"]]]) for row in rows]
        without, with_it = verdict_scores(tried), verdict_scores(tried, opinion_of)
        print(
            f"\nhu/{name}",
            *(f"  {key}: {without[key]:.1f} -> {with_it[key]:.1f}" for key in without),
            sep="\n",
        )


if __name__ == "__main__":
    main()
