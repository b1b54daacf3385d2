FROM python:3.13-slim
WORKDIR /app
COPY . .
RUN pip install --no-cache-dir -r requirements.txt \
    && useradd --uid 1000 hangman \
    && install -d -o hangman /data
USER hangman
ENV DATABASE_URL=sqlite:////data/hangman.db
VOLUME /data
CMD ["hangman", "run"]
