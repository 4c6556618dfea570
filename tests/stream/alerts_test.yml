# For `promtool test rules`. Each alert is shown silent and firing.
rule_files: [../../deploy/alerts.yml]
evaluation_interval: 1m

tests:
  - interval: 1m
    input_series:
      - {series: 'kivonat_lag_messages{stage="segment"}', values: 0x10 0+100x80}
      - {series: 'kivonat_lag_messages{stage="filter"}', values: 0x90}
      - {series: 'kivonat_lag_messages{stage="embed"}', values: 0x90}
      - {series: 'kivonat_lag_messages{stage="rank"}', values: 0x90}
      - {series: 'kivonat_lag_messages{stage="check"}', values: 0x90}
      - {series: 'kivonat_lag_messages{stage="measure"}', values: 0x10 stale}
      - {series: 'kivonat_stalled_seconds{stage="rank"}', values: 0x10 0+60x20}
      - {series: 'kivonat_dead_letters_total{stage="segment",cause="not_json"}', values: 0x10 1x20}
    alert_rule_test:
      - {eval_time: 9m, alertname: KivonatStageMissing}
      - {eval_time: 9m, alertname: KivonatWorkerStalled}
      - {eval_time: 9m, alertname: KivonatDeadLetters}
      - {eval_time: 20m, alertname: KivonatFallingBehind}
      - eval_time: 20m
        alertname: KivonatStageMissing
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: Only 5 of the six stages have a worker.}
      - eval_time: 20m
        alertname: KivonatWorkerStalled
        exp_alerts:
          - exp_labels: {severity: critical, stage: rank}
            exp_annotations: {summary: A rank worker has lag and makes no progress.}
      - eval_time: 20m
        alertname: KivonatDeadLetters
        exp_alerts:
          - exp_labels: {severity: warning, stage: segment, cause: not_json}
            exp_annotations: {summary: segment refuses messages (not_json); see kivonat dead-letters list.}
      - eval_time: 80m
        alertname: KivonatFallingBehind
        exp_alerts:
          - exp_labels: {severity: warning, stage: segment}
            exp_annotations: {summary: The lag of segment keeps growing; add workers.}

  # A good day, then a bad one.
  - interval: 5m
    input_series:
      - {series: kivonat_coverage_cosine_count, values: 0+10x400}
      - {series: kivonat_coverage_cosine_sum, values: 0+9.5x288 2744+8x111}
      - {series: 'kivonat_outcomes_total{outcome="upheld"}', values: 0+10x288 2880x111}
      - {series: 'kivonat_outcomes_total{outcome="unknown"}', values: 0x288 10+10x111}
      - {series: 'kivonat_end_to_end_seconds_bucket{le="1"}', values: 0+10x288 2880x111}
      - {series: 'kivonat_end_to_end_seconds_bucket{le="600"}', values: 0+10x400}
      - {series: 'kivonat_end_to_end_seconds_bucket{le="+Inf"}', values: 0+10x400}
    alert_rule_test:
      - {eval_time: 23h, alertname: KivonatCoverageDrift}
      - {eval_time: 23h, alertname: KivonatOutcomesUnread}
      - {eval_time: 23h, alertname: KivonatSlowResults}
      - eval_time: 32h
        alertname: KivonatCoverageDrift
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Extracts cover their decisions less well than over the past week.}
      - eval_time: 32h
        alertname: KivonatOutcomesUnread
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Many outcomes cannot be read; the decisions' layout may have changed.}
      - eval_time: 32h
        alertname: KivonatSlowResults
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Results have taken over a minute for longer than a backfill should last.}

  # Ten good minutes, then Kafka, the index and the pages all fail. After an hour the processes are gone.
  - interval: 1m
    input_series:
      - {series: 'kivonat_broker_up{stage="rank"}', values: 1x10 0x50}
      - {series: kivonat_index_lag_messages, values: 0x4 5000 0x4 500x50 stale}
      - {series: kivonat_index_stalled_seconds, values: 0x10 0+60x50}
      - {series: kivonat_index_backend_up, values: 1x10 0x50}
      - {series: 'kivonat_index_records_total{fate="indexed"}', values: 0+9x60}
      - {series: 'kivonat_index_records_total{fate="set_aside"}', values: 0x10 1x50}
      - {series: kivonat_web_busy_slots, values: 0x60 stale}
      - {series: 'kivonat_web_requests_total{route="/",status="200"}', values: 0+600x60}
      - {series: 'kivonat_web_requests_total{route="/",status="500"}', values: 0x10 0+1x50}
      - {series: 'kivonat_web_requests_total{route="/",status="503"}', values: 0x10 0+60x50}
    alert_rule_test:
      - {eval_time: 9m, alertname: KivonatBrokerDown}
      - {eval_time: 9m, alertname: KivonatIndexerMissing}
      - {eval_time: 9m, alertname: KivonatIndexStalled}
      - {eval_time: 9m, alertname: KivonatIndexBehind}
      - {eval_time: 9m, alertname: KivonatIndexBackendDown}
      - {eval_time: 9m, alertname: KivonatIndexSetAside}
      - {eval_time: 9m, alertname: KivonatPagesDown}
      - {eval_time: 9m, alertname: KivonatPagesShedding}
      - {eval_time: 9m, alertname: KivonatPagesFailing}
      - eval_time: 50m
        alertname: KivonatBrokerDown
        exp_alerts:
          - exp_labels: {severity: critical, stage: rank}
            exp_annotations: {summary: "Kafka does not answer rank."}
      - eval_time: 70m
        alertname: KivonatIndexerMissing
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No indexer runs, so withdrawals do not reach search."}
      - eval_time: 50m
        alertname: KivonatIndexStalled
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "The indexer has lag and makes no progress, so withdrawals do not reach search."}
      - eval_time: 50m
        alertname: KivonatIndexBehind
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Search has been over 100 results behind for a quarter of an hour or more."}
      - eval_time: 50m
        alertname: KivonatIndexBackendDown
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "The indexer cannot write to the index."}
      - eval_time: 50m
        alertname: KivonatIndexSetAside
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Results are missing from search; the indexer's log names them."}
      - eval_time: 70m
        alertname: KivonatPagesDown
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "The search pages are not running."}
      - eval_time: 50m
        alertname: KivonatPagesShedding
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "The pages turn requests away, for too much work or for want of the index."}
      - eval_time: 50m
        alertname: KivonatPagesFailing
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "The pages keep answering with errors."}
