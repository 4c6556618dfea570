global:
  scrape_interval: 15s

scrape_configs:
  - job_name: kivonat
    # By DNS, so that every replica of a scaled stage is found.
    dns_sd_configs:
      - names: [segment, filter, embed, rank, check, measure]
        type: A
        port: 9401
