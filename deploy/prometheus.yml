global:
  scrape_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: kivonat
    # By DNS, so that every replica of a scaled stage is found. For `kivonat up`, use in its place:
    # static_configs: [{targets: ["127.0.0.1:9401", ..., "127.0.0.1:9408"]}]
    dns_sd_configs:
      - names: [segment, filter, embed, rank, check, measure]
        type: A
        port: 9401
      - {names: [indexer], type: A, port: 9407}
      - {names: [search], type: A, port: 9408}
