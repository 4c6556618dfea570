"""The six stages: plain functions that know nothing of files, Kafka or Prometheus.

Each module's `run` takes the setup and what earlier stages made, and returns what it makes itself.
"""
