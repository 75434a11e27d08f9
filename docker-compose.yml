# A team's coordinator behind TLS. Copy .env.example to .env first; docs/deploy.md has the steps.
name: muster

services:
  proxy:
    image: caddy:2-alpine
    restart: unless-stopped
    environment:
      MUSTER_HOST: ${MUSTER_HOST:?set it in .env to the name that the team will use}
      MUSTER_TLS: ${MUSTER_TLS:?set it in .env to an email address, to internal, or to a certificate and its key}
    ports:
      - '80:80'
      - '443:443'
    volumes:
      - ./ops/Caddyfile:/etc/caddy/Caddyfile:ro
      - ./ops/tls:/tls:ro
      - certificates:/data
    networks: [front]
    depends_on:
      coordinator: { condition: service_healthy }
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:2020/readyz']
      interval: 10s
      timeout: 5s

  # Its health check is in the Dockerfile.
  coordinator:
    build: .
    restart: unless-stopped
    deploy:
      replicas: ${MUSTER_REPLICAS:-2}
    environment:
      DATABASE_URL: postgresql://muster:${POSTGRES_PASSWORD:?set it in .env to the output of openssl rand -hex 24}@postgres/muster
      REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env to the output of openssl rand -hex 24}@redis
      MUSTER_ADMIN_TOKEN: ${MUSTER_ADMIN_TOKEN:?set it in .env to the output of openssl rand -hex 24}
      MUSTER_PUBLIC_URL: https://${MUSTER_HOST:?set it in .env to the name that the team will use}
      MUSTER_EVENT_RETENTION_DAYS:
      MUSTER_PUSH_ORIGINS:
      MUSTER_LOG:
    init: true
    read_only: true
    cap_drop: [ALL]
    security_opt: ['no-new-privileges:true']
    # A coordinator gives itself 20 s to close.
    stop_grace_period: 30s
    networks: [front, back]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: muster
      POSTGRES_DB: muster
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env to the output of openssl rand -hex 24}
    volumes:
      - database:/var/lib/postgresql/data
    networks: [back]
    healthcheck:
      # Over TCP, because the server that the image runs while it sets up listens on its socket alone.
      test: [CMD, pg_isready, --quiet, --host=127.0.0.1, --username=muster]
      interval: 5s
      timeout: 5s
      start_period: 60s

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    user: redis
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env to the output of openssl rand -hex 24}
    # The settings go in on stdin, to keep the password off the command line.
    # Nothing is saved, since Postgres can rebuild all of it.
    command:
      - sh
      - -c
      - |
        exec redis-server - <<END
        requirepass "$$REDISCLI_AUTH"
        maxmemory-policy noeviction
        save ""
        END
    networks: [back]
    healthcheck:
      test: [CMD-SHELL, 'redis-cli ping | grep -qx PONG']
      interval: 5s
      timeout: 5s

networks:
  front:
  back:
    internal: true

volumes:
  certificates:
  database:
