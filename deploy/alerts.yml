groups:
  - name: kivonat
    rules:
      - alert: KivonatStageMissing
        expr: (count(count by (stage) (kivonat_lag_messages)) or vector(0)) < 6
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Only {{ $value }} of the six stages have a worker.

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
