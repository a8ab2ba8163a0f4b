# docker compose -f deploy/compose.yaml up --build
name: onus-solo

services:
  onus-solo:
    build: ..
    image: onus-solo:1.1.0
    # This machine only. Before you open it to others, set ONUS_API_KEYS and ONUS_ALLOWED_HOSTS.
    ports: ["127.0.0.1:8000:8000"]
    environment:
      ONUS_REDIS_URL: redis://redis:6379/0
      ONUS_WORKERS: "2"
      ONUS_RATE_LIMIT: 600/minute
      # Other containers call it by the service's name.
      ONUS_ALLOWED_HOSTS: onus-solo,${ONUS_ALLOWED_HOSTS:-localhost}
      ONUS_API_KEYS: ${ONUS_API_KEYS:-}
      ONUS_CORS_ORIGINS: ${ONUS_CORS_ORIGINS:-}
    depends_on:
      redis: { condition: service_healthy }
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  redis:
    image: redis:7.4-alpine
    # Each write is on disk before it is acknowledged. When full, Redis refuses and evicts nothing.
    command:
      - redis-server
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --maxmemory
      - 512mb
      - --maxmemory-policy
      - noeviction
    user: redis
    volumes: ["games:/data"]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      timeout: 3s
      start_period: 30s
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  games:
