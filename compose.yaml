# The project's tests cannot run Docker, so this file has only been through `docker compose config`.
name: thinklink

x-thinklink: &thinklink
  build: .
  restart: unless-stopped
  environment:
    THINKLINK_DATABASE_URL: postgresql://thinklink@postgres/thinklink
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?choose a password and put it in .env}
    THINKLINK_REDIS_URL: redis://redis
    # A proxy on the host reaches the published port from the network's gateway.
    THINKLINK_TRUSTED_PROXIES: ${THINKLINK_TRUSTED_PROXIES:-${SUBNET_PREFIX:-10.213.47}.1}
  volumes: ["models:/opt/models"] # keeps the local judge, which is fetched on first use
  env_file:
    - path: .env
      required: false
  depends_on: &stores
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
    depends_on:
      <<: *stores
      # Docker fills a new volume from the image, and two containers that do so at once collide.
      api:
        condition: service_started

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

networks:
  default:
    ipam:
      config: # fixed, so that the gateway's address is known
        - subnet: ${SUBNET_PREFIX:-10.213.47}.0/24
          gateway: ${SUBNET_PREFIX:-10.213.47}.1

volumes:
  models:
  postgres:
