"""The catalogue of metrics. No label holds anything that a publisher wrote."""

from prometheus_client import Counter, Histogram, start_http_server

from kivonat.errors import SetupError
from kivonat.stream.cluster import STAGE_NAMES

FIRST_PORT = 9401
_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10, 60, 600, 3600)

MESSAGES = Counter(
    "kivonat_messages_total", "Messages handled, by fate: passed, superseded or refused.", ["stage", "fate"]
)
DEAD_LETTERS = Counter("kivonat_dead_letters_total", "Dead letters, by cause.", ["stage", "cause"])
RESULTS = Counter("kivonat_results_total", "Results, by status.", ["status"])
FINDINGS = Counter("kivonat_findings_total", "Findings of the check, by type.", ["type"])
STAGE_SECONDS = Histogram(
    "kivonat_stage_seconds", "Time in the stage's function, for one decision.", ["stage"], buckets=_SECONDS
)
END_TO_END_SECONDS = Histogram(
    "kivonat_end_to_end_seconds", "Time from the ingest topic to the result.", buckets=_SECONDS
)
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


def serve(stage: str, host: str, port: int | None) -> str:
    """Serve /metrics and return its address. With no port: the stage's usual one, or else a free one."""
    for candidate in [FIRST_PORT + STAGE_NAMES.index(stage), 0] if port is None else [port]:
        try:
            server, _ = start_http_server(candidate, host)
        except (OSError, OverflowError) as error:
            problem = f"cannot serve metrics on {host}:{candidate}: {error}"
        else:
            return f"http://{host}:{server.server_port}/metrics"
    raise SetupError(problem)
