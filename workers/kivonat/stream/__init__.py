"""The stages as Faust workers on Kafka."""
