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
      MUSTER_METRICS_TOKEN:
    init: true
    read_only: true
    cap_drop: [ALL]
    security_opt: ['no-new-privileges:true']
    # A coordinator gives itself 20 s to close.
    stop_grace_period: 30s
    networks: [front, back, scrape]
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

  # The `monitoring` profile; see docs/monitoring.md. Compose would demand a `:?` variable even with the
  # profile off, so these two check their secrets as they start.
  prometheus:
    image: prom/prometheus:v3.5.0
    profiles: [monitoring]
    restart: unless-stopped
    environment:
      MUSTER_METRICS_TOKEN:
    # Prometheus takes a token from a file, and never from a variable.
    entrypoint:
      - sh
      - -ec
      - |
        : "$${MUSTER_METRICS_TOKEN:?set it in .env to the output of openssl rand -hex 24}"
        printf %s "$$MUSTER_METRICS_TOKEN" > /tmp/muster-metrics-token
        exec prometheus "$$@"
      - prometheus
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=${PROMETHEUS_RETENTION:-90d}
    volumes:
      - ./ops/prometheus:/etc/prometheus:ro
      - metrics:/prometheus
    tmpfs: ['/tmp:mode=1777']
    read_only: true
    cap_drop: [ALL]
    security_opt: ['no-new-privileges:true']
    # It has no login, and so no published port.
    networks: [scrape, boards]

  grafana:
    image: grafana/grafana:12.3.0
    profiles: [monitoring]
    restart: unless-stopped
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:-}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/boards/fleet.json
      GF_ANALYTICS_REPORTING_ENABLED: 'false'
    # With no password Grafana would take `admin`.
    entrypoint:
      - sh
      - -ec
      - |
        : "$${GF_SECURITY_ADMIN_PASSWORD:?set GRAFANA_PASSWORD in .env to the output of openssl rand -hex 24}"
        exec /run.sh
    ports:
      - '127.0.0.1:3000:3000'
    volumes:
      - ./ops/grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./ops/grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./ops/grafana/boards:/etc/grafana/boards:ro
      - grafana:/var/lib/grafana
    cap_drop: [ALL]
    security_opt: ['no-new-privileges:true']
    networks: [boards]
    depends_on: [prometheus]

networks:
  front:
  boards:
  scrape:
    internal: true
  back:
    internal: true

volumes:
  certificates:
  database:
  metrics:
  grafana:
