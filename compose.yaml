# One server and two workers on PostgreSQL. Put POSTGRES_PASSWORD and Gleaner's settings in a .env
# file beside this one; docs/scaling.md has an example.
x-gleaner: &gleaner
  build: .
  init: true
  restart: unless-stopped
  # A shutdown waits up to 5 s for requests and 8 s for jobs.
  stop_grace_period: 20s
  env_file: .env
  environment:
    GLEANER_DATABASE_URL: postgres://gleaner@postgres/gleaner
    # Apart from the URL, a password needs no escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
  volumes:
    - ./keys:/keys:ro
  depends_on:
    postgres:
      condition: service_healthy

services:
  serve:
    <<: *gleaner
    command: [serve, --host, 0.0.0.0, --port, '3000']
    # For a proxy on this machine that ends TLS.
    ports:
      - 127.0.0.1:3000:3000

  worker:
    <<: *gleaner
    command: [worker]
    # A worker listens on no port.
    healthcheck:
      disable: true
    deploy:
      replicas: 2

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: gleaner
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # By TCP, since the socket also answers while the image is still setting the database up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, gleaner]
      interval: 2s
      retries: 30

volumes:
  postgres:
