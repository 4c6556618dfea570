"""The six stages: plain functions that know nothing of files, Kafka or Prometheus."""
