# The project's tests cannot run Docker, so this file is only checked against Compose's schema.
name: thinklink

x-thinklink: &thinklink
  build: .
  restart: unless-stopped
  environment:
    THINKLINK_DATABASE_URL: postgresql://thinklink@postgres/thinklink
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?choose a password and put it in .env}
    THINKLINK_REDIS_URL: redis://redis
  volumes: ["models:/opt/models"] # keeps the local judge, which is fetched on first use
  env_file:
    - path: .env
      required: false
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  api:
    <<: *thinklink
    command: [serve, --host, 0.0.0.0, --workers, "2"]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as web; web.urlopen("http://127.0.0.1:8000/readyz")
      start_period: 30s

  worker: # holds the local judge, in 1.1 GB. `--scale worker=2` judges two moves at once.
    <<: *thinklink
    command: [worker]

  postgres:
    image: pgvector/pgvector:pg17
    restart: unless-stopped
    environment:
      POSTGRES_USER: thinklink
      POSTGRES_PASSWORD: *password
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, thinklink]
      interval: 2s
      retries: 30

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  models:
  postgres:
