# The bot with its own PostgreSQL. Put DISCORD_TOKEN and POSTGRES_PASSWORD in .env.
services:
  bot:
    build: .
    restart: unless-stopped
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put the bot's token in .env}
      # Always the database below: one named in .env is for running without Docker.
      DATABASE_URL: postgresql://hangman@database/hangman
      # Apart from the URL, so that it needs no percent-encoding.
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password and put it in .env}
      CHAT_GUESSES: ${CHAT_GUESSES:-}
      LOG_LEVEL: ${LOG_LEVEL:-}
      SUPPORT_URL: ${SUPPORT_URL:-}
      PRIVACY_URL: ${PRIVACY_URL:-}
      METRICS_PORT: ${METRICS_PORT:-}
      METRICS_HOST: ${METRICS_HOST:-}
      SHARD_COUNT: ${SHARD_COUNT:-}
      SHARD_IDS: ${SHARD_IDS:-}
      DISCORD_API_URL: ${DISCORD_API_URL:-}
      DISCORD_GATEWAY_URL: ${DISCORD_GATEWAY_URL:-}
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: hangman
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password and put it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that makes a new database listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=hangman]
      interval: 5s
      retries: 12

volumes:
  database:
