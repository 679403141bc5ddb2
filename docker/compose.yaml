# The whole platform on one server. docs/deployment.md explains it, and tests/deployed runs these commands as processes.
name: studyplatform

x-service: &service
  restart: unless-stopped
  init: true
  logging: {driver: local}

x-platform: &platform
  <<: *service
  build: {context: .., dockerfile: docker/Dockerfile, target: web}
  env_file: [{path: settings.env, required: false}]
  environment:
    PUBLIC_URL: https://${DOMAIN:?Run docker/configure DOMAIN first}
    SECRET_KEY: ${SECRET_KEY:?}
    DATABASE_URL: &database postgres://studies:${POSTGRES_PASSWORD:?}@postgres:5432/studies
    REDIS_URL: redis://:${REDIS_PASSWORD:?}@redis:6379/0
    WEB_HOST: 0.0.0.0
    WEB_PORT: "8000"
    WEB_PROCESSES: "${WEB_PROCESSES:-2}"
    # The web port is not published, and the proxy replaces whatever address a visitor claims.
    FORWARDED_ALLOW_IPS: "*"
    HEALTH_FILE: /tmp/healthy
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-worker-health: &worker-health
  test: [CMD-SHELL, 'find "$$HEALTH_FILE" -newermt "30 seconds ago" | grep -q .']
  interval: 15s
  start_period: 30s

x-model: &model
  <<: *service
  command: [studyplatform-worker]
  environment:
    REDIS_URL: redis://model:${MODEL_PASSWORD:?}@redis:6379/0
    PACK: "${PACK:-}"
    HF_TOKEN: "${HF_TOKEN:-}"
    HEALTH_FILE: /tmp/healthy
  volumes: [models:/data, ./packs:/packs:ro]
  networks: [queue]
  # The first start downloads the model, and a stop lets replies under way finish.
  healthcheck: {<<: *worker-health, start_period: 30m}
  stop_grace_period: 2m
  depends_on:
    redis: {condition: service_healthy}

services:
  proxy:
    <<: *service
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:?}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
    networks: [front]
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]

  migrate:
    <<: *platform
    command: [studyplatform, migrate, --no-input]
    restart: "no"
    networks: [data]
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *platform
    command: [studyplatform, serve]
    volumes: [./packs:/packs:ro]
    networks: [front, data, queue]
    ulimits: {nofile: 65536}
    healthcheck:
      test:
        - CMD-SHELL
        - python -c 'import sys, urllib.request as r; r.urlopen(sys.argv[1])' "http://127.0.0.1:$$WEB_PORT/health"
      interval: 15s
      start_period: 30s

  general:
    <<: *platform
    command: [studyplatform, general_worker]
    networks: [front, data, queue]
    healthcheck: *worker-health

  model-cpu:
    <<: *model
    profiles: [cpu]
    build:
      context: ..
      dockerfile: docker/Dockerfile
      target: model
      args: {TORCH_INDEX: "${TORCH_INDEX:-}"}

  model-gpu:
    <<: *model
    profiles: [gpu]
    build: {context: .., dockerfile: docker/Dockerfile, target: model}
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]

  postgres:
    <<: *service
    image: postgres:15
    environment:
      POSTGRES_USER: studies
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    # By default an error's log entry quotes its statement, and with it a participant's text.
    command: [postgres, -c, max_connections=200, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    shm_size: 256m
    volumes: [database:/var/lib/postgresql/data]
    networks: [data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, studies]
      interval: 5s
      start_period: 1m

  redis:
    <<: *service
    image: redis:7
    # Nothing is written to disk: the database has every turn, and erased text must not linger in a snapshot.
    # Model workers, which may be on other machines, get an account that cannot configure the server.
    command: [
      redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?}",
      --user, model, "on", ">${MODEL_PASSWORD:?}", +@all, -@admin, -@dangerous,
      "~stream:*", "~worker*", "~pack.*", "~general*", "~unacked*", "~_kombu.*",
    ]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    # On loopback only, as the end of a GPU machine's SSH tunnel.
    ports: ["127.0.0.1:6379:6379"]
    networks: [queue]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s

  backup:
    <<: *service
    image: postgres:15
    entrypoint: []
    command: [sh, -c, "while /scripts/backup /backups; do sleep 6h; done"]
    environment:
      DATABASE_URL: *database
      BACKUP_DAYS: "${BACKUP_DAYS:-14}"
    volumes: [./backup:/scripts/backup:ro, ./restore:/scripts/restore:ro, ./backups:/backups]
    networks: [data]
    healthcheck:
      test: [CMD-SHELL, "find /backups -name '*.dump' -mmin -420 | grep -q ."]
      start_period: 5m
    depends_on:
      migrate: {condition: service_completed_successfully}

networks:
  front:
  queue:
  data: {internal: true}

volumes:
  certificates:
  database:
  models:
