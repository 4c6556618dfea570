# Kafka, the six workers, search and Prometheus on one machine. Every published port is on loopback.
name: kivonat

x-worker: &worker
  build:
    context: .
    dockerfile: deploy/Dockerfile
  environment:
    KIVONAT_BROKER: kafka:19092
    # Reachable on the compose network alone: the port is not published.
    KIVONAT_METRICS_HOST: 0.0.0.0
    KIVONAT_METRICS_PORT: "9401"
  depends_on:
    kafka:
      condition: service_healthy
  init: true
  restart: unless-stopped
  stop_grace_period: 15s

services:
  kafka:
    image: apache/kafka:4.1.1
    ports: ["127.0.0.1:9092:9092"]
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_LISTENERS: HOST://:9092,INTERNAL://:19092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,INTERNAL://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INTERNAL
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:19092"]
      interval: 15s
      timeout: 15s
      retries: 10
    restart: unless-stopped

  segment: {<<: *worker, command: [worker, segment]}
  filter: {<<: *worker, command: [worker, filter]}
  embed: {<<: *worker, command: [worker, embed]}
  rank: {<<: *worker, command: [worker, rank]}
  check: {<<: *worker, command: [worker, check]}
  measure: {<<: *worker, command: [worker, measure]}

  indexer:
    <<: *worker
    command: [index, --index, /home/kivonat/index, --metrics-port, "9407"]
    volumes: ["search:/home/kivonat"]

  # The editors' pages need a login or KIVONAT_TOKEN, since this listens beyond its container's loopback.
  search:
    <<: *worker
    command: [serve, --wait, --index, /home/kivonat/index, --feedback, /home/kivonat/feedback.sqlite,
              --host, 0.0.0.0, --port, "8000", --public-host, localhost,
              --metrics-host, 0.0.0.0, --metrics-port, "9408"]
    environment: [KIVONAT_TOKEN, KIVONAT_BROKER=kafka:19092]
    # Only edits need Kafka, and they can wait. So it starts at once, and waits for the index.
    depends_on: {}
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["search:/home/kivonat"]

  prometheus:
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./deploy/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus
    restart: unless-stopped

volumes:
  kafka:
  search:
  prometheus:
