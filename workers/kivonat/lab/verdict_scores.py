"""How the check judges each decision's right summary, and that summary with one sentence made wrong."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from kivonat.checking.claims import SecondOpinion, worst_of
from kivonat.checking.written import SummaryChecker
from kivonat.lab.cases import Case
from kivonat.messages import Check, Verdict
from kivonat.models.folder import Model


def verdict_scores(
    cases: Iterable[tuple[Case, Model]], opinion_of: Callable[[Model], SecondOpinion | None] = lambda _: None
) -> dict[str, float]:
    """In per cent. Each case comes with a model that did not learn from it."""
    tally = defaultdict(list)
    for case, model in cases:
        checker, truth = (
            SummaryChecker(case.source, case.reading, model, opinion_of(model)),
            case.example.truth,
        )
        assert truth
        right = checker.check(" ".join(truth.summary))
        tally["right summaries passed"].append(right.faithful)
        for number in range(len(truth.summary)):
            verdict = _verdict_on(right, truth.summary, number)
            tally["right sentences supported"].append(verdict == "supported")
            tally["right sentences contradicted"].append(verdict == "contradicted")
        for mistake in truth.errors:
            sentences = [mistake.text if n == mistake.sentence else s for n, s in enumerate(truth.summary)]
            wrong = checker.check(" ".join(sentences))
            verdict = _verdict_on(wrong, sentences, mistake.sentence)
            tally["wrong summaries passed"].append(wrong.faithful)
            tally["wrong sentences supported"].append(verdict == "supported")
            tally["wrong sentences contradicted"].append(verdict == "contradicted")
            tally[f"wrong {mistake.kind} contradicted"].append(verdict == "contradicted")
    return {name: 100 * sum(hits) / len(hits) for name, hits in sorted(tally.items())}


def _verdict_on(check: Check, sentences: Sequence[str], number: int) -> Verdict:
    start = sum(len(sentence) + 1 for sentence in sentences[:number])
    end = start + len(sentences[number])
    return worst_of([claim.verdict for claim in check.claims if claim.start < end and start < claim.end])
