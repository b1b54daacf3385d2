FROM python:3.13-slim
WORKDIR /app
COPY . .
RUN pip install --no-cache-dir -r requirements.txt \
    && useradd --uid 1000 hangman \
    && install -d -o hangman /data
# No VOLUME line, which Railway refuses. A volume mounted at /data takes this folder's owner.
USER hangman
ENV DATABASE_URL=sqlite:////data/hangman.db
# With this, the bot refuses a SQLite file that is not on a volume.
ENV HANGMAN_IN_DOCKER=1
CMD ["hangman", "run"]
