# One Kafka node, and one referent with every role. See docs/deploy.md.
name: referent

services:
  referent:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
      target: cpu
    environment:
      REFERENT_BOOTSTRAP_SERVERS: kafka:19092
      REFERENT_TOKEN: ${REFERENT_TOKEN:?put a token of 16 characters or more in deploy/.env}
      REFERENT_MODEL: ${REFERENT_MODEL:-openai-community/gpt2}
      REFERENT_ALLOWED_HOSTS: referent
      HF_TOKEN: ${HF_TOKEN:-}
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - data:/data
      - cache:/cache
    tmpfs:
      - /tmp:exec,mode=1777 # Kafka's compression libraries are unpacked here, and Docker's default is noexec
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      kafka:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 60s # the drain takes up to 40

  kafka:
    image: apache/kafka:4.4.0
    environment:
      # Once any setting is given, the image drops all of its own.
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_NODE_ID: 1
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: COMPOSE
      # A client goes on to the advertised address, which differs for other containers and for the host.
      KAFKA_LISTENERS: COMPOSE://:19092,HOST://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: COMPOSE://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: COMPOSE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      # One node holds one copy.
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      # A producer that came before referent would otherwise get a topic that expires its sentences.
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      # Ten years. After Kafka's one idle week, every sentence would be encoded again.
      KAFKA_OFFSETS_RETENTION_MINUTES: 5256000
    ports:
      - 127.0.0.1:9092:9092
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "127.0.0.1:9092", --list]
      interval: 60s # each check starts a JVM
      timeout: 30s
      start_period: 2m
      start_interval: 3s
    restart: unless-stopped
    stop_grace_period: 60s

volumes:
  data:
  cache:
  kafka:
