FROM python:3.11-slim

WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY bot bot
COPY readers readers
COPY rules rules
COPY storage storage
RUN pip install --no-cache-dir -c constraints.txt ".[postgres]" \
    && useradd --uid 10001 --create-home --home-dir /data spadework

# The database, its backups and config.toml all live in the working directory.
USER spadework
WORKDIR /data
VOLUME /data
CMD ["spadework", "run"]
