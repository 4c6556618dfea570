groups:
  - name: kivonat
    rules:
      - alert: KivonatStageMissing
        expr: (count(count by (stage) (kivonat_lag_messages)) or vector(0)) < 6
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Only {{ $value }} of the six stages have a worker.

      - alert: KivonatBrokerDown
        expr: min by (stage) (kivonat_broker_up) < 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Kafka does not answer {{ $labels.stage }}.

      - alert: KivonatWorkerStalled
        expr: max by (stage) (kivonat_stalled_seconds) > 120
        labels: {severity: critical}
        annotations:
          summary: A {{ $labels.stage }} worker has lag and makes no progress.

      - alert: KivonatFallingBehind
        expr: sum by (stage) (deriv(kivonat_lag_messages[15m])) > 0.5
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: The lag of {{ $labels.stage }} keeps growing; add workers.

      - alert: KivonatDeadLetters
        expr: sum by (stage, cause) (increase(kivonat_dead_letters_total[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.stage }} refuses messages ({{ $labels.cause }}); see kivonat dead-letters list."

      - alert: KivonatSlowResults
        expr: histogram_quantile(0.95, sum by (le) (rate(kivonat_end_to_end_seconds_bucket[15m]))) > 60
        for: 2h
        labels: {severity: warning}
        annotations:
          summary: Results have taken over a minute for longer than a backfill should last.

      - alert: KivonatCoverageDrift
        expr: >-
          sum(rate(kivonat_coverage_cosine_sum[7d])) / sum(rate(kivonat_coverage_cosine_count[7d]))
          - sum(rate(kivonat_coverage_cosine_sum[6h])) / sum(rate(kivonat_coverage_cosine_count[6h])) > 0.03
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: Extracts cover their decisions less well than over the past week.

      - alert: KivonatOutcomesUnread
        expr: >-
          sum(increase(kivonat_outcomes_total{outcome="unknown"}[6h]))
          / (sum(increase(kivonat_outcomes_total[6h])) + 20) > 0.3
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: Many outcomes cannot be read; the decisions' layout may have changed.

  # Leave this group out where search is not run.
  - name: kivonat-search
    rules:
      - alert: KivonatIndexerMissing
        expr: (count(kivonat_index_lag_messages) or vector(0)) < 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No indexer runs, so withdrawals do not reach search.

      - alert: KivonatIndexStalled
        expr: max(kivonat_index_stalled_seconds) > 120
        labels: {severity: critical}
        annotations:
          summary: The indexer has lag and makes no progress, so withdrawals do not reach search.

      - alert: KivonatIndexBehind
        expr: max(min_over_time(kivonat_index_lag_messages[15m])) > 100
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Search has been over 100 results behind for a quarter of an hour or more.

      - alert: KivonatIndexBackendDown
        expr: min(kivonat_index_backend_up) < 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The indexer cannot write to the index.

      - alert: KivonatIndexSetAside
        expr: sum(increase(kivonat_index_records_total{fate="set_aside"}[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: Results are missing from search; the indexer's log names them.

      - alert: KivonatPagesDown
        expr: (count(kivonat_web_busy_slots) or vector(0)) < 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The search pages are not running.

      - alert: KivonatPagesShedding
        expr: sum(rate(kivonat_web_requests_total{status="503"}[5m])) > 0.05
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The pages turn requests away, for too much work or for want of the index.

      - alert: KivonatPagesFailing
        expr: sum(rate(kivonat_web_requests_total{status="500"}[5m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The pages keep answering with errors.
