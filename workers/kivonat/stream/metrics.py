"""The catalogue of metrics. No label holds anything that a publisher wrote."""

from typing import get_args

from prometheus_client import Counter, Gauge, Histogram

from kivonat.errors import Cause
from kivonat.messages import STAGE_NAMES, Merits, Origin, Outcome, Result, StageName, Verdict, Withdrawn

_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, 600, 3600)

MESSAGES = Counter(
    "kivonat_messages_total", "Messages handled, by fate: passed, superseded or refused.", ["stage", "fate"]
)
LAG = Gauge(
    "kivonat_lag_messages", "Messages in this worker's partitions that it has not finished.", ["stage"]
)
STALLED_SECONDS = Gauge("kivonat_stalled_seconds", "How long it has had lag and made no progress.", ["stage"])
BROKER_UP = Gauge("kivonat_broker_up", "1 while Kafka answers this process, else 0.", ["stage"])
DEAD_LETTERS = Counter("kivonat_dead_letters_total", "Dead letters, by cause.", ["stage", "cause"])
STAGE_SECONDS = Histogram(
    "kivonat_stage_seconds", "Time in the stage's function, for one decision.", ["stage"], buckets=_SECONDS
)
END_TO_END_SECONDS = Histogram(
    "kivonat_end_to_end_seconds", "Time from the ingest topic to the result.", buckets=_SECONDS
)
RESULTS = Counter("kivonat_results_total", "Results, by status.", ["status"])
OUTCOMES = Counter("kivonat_outcomes_total", "Results with text, by outcome or `unknown`.", ["outcome"])
MERITS = Counter(
    "kivonat_merits_total", "Results with text, by where the claim stands or `unknown`.", ["merits"]
)
CONFIDENCE = Histogram(
    "kivonat_card_confidence",
    "The estimated chance that the card passes the reader's test.",
    buckets=(0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1),
)
FINDINGS = Counter("kivonat_findings_total", "Findings of the check.", ["type", "problem"])
VERDICTS = Counter("kivonat_summary_verdicts_total", "Written summaries, by verdict.", ["verdict"])
COMPRESSION = Histogram(
    "kivonat_compression_ratio",
    "The extract's share of the text's characters.",
    buckets=(0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1),
)
COVERAGE = Histogram(
    "kivonat_coverage_cosine",
    "Cosine of the extract to the decision.",
    buckets=(0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 1),
)
LIX = Histogram(
    "kivonat_lix",
    "LIX of the extract, and of its decision.",
    ["of"],
    buckets=(30, 40, 50, 60, 70, 80, 90, 100, 120),
)


def start_counting(stage: StageName) -> None:
    """A counter must be scraped at 0 first, or Prometheus misses its first rise."""
    for fate in ("passed", "superseded", "refused"):
        MESSAGES.labels(stage, fate)
    for cause in get_args(Cause):
        DEAD_LETTERS.labels(stage, cause)
    if stage == STAGE_NAMES[-1]:
        for status in ("ok", "short", "no_text", "withdrawn"):
            RESULTS.labels(status)
        for outcome in (*get_args(Outcome), "unknown"):
            OUTCOMES.labels(outcome)
        for merits in (*get_args(Merits), "unknown"):
            MERITS.labels(merits)
        for verdict in get_args(Verdict):
            VERDICTS.labels(verdict)
        FINDINGS.labels("alias", "unexplained")


def observe(result: Result | Withdrawn, origin: Origin, now: float) -> None:
    RESULTS.labels(result.status).inc()
    END_TO_END_SECONDS.observe(max(0, now - origin.timestamp / 1000))
    if isinstance(result, Result):
        for check in filter(None, [result.check, result.extract_check]):
            for finding in check.findings:
                FINDINGS.labels(finding.type, finding.problem).inc()
        if result.extract_check:  # so `check` is about a written summary
            VERDICTS.labels(result.check.verdict).inc()
        if result.sentences:
            OUTCOMES.labels(result.outcome or "unknown").inc()
            COMPRESSION.observe(result.measures.compression)
            COVERAGE.observe(result.measures.coverage)
        if result.sentences and result.brief:
            MERITS.labels(result.brief.merits or "unknown").inc()
            if result.brief.confidence is not None:
                CONFIDENCE.observe(result.brief.confidence)
        for name, lix in (("extract", result.measures.lix), ("decision", result.measures.decision_lix)):
            if lix is not None:
                LIX.labels(name).observe(lix)
