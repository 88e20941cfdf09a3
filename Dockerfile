# The grading service. This file has not been built or run: docs/course.md says how to use it.
FROM python:3.12-slim-trixie
RUN apt-get update && apt-get install -y --no-install-recommends openjdk-21-jdk-headless && rm -rf /var/lib/apt/lists
COPY . /tmp/questioner
RUN pip install --no-cache-dir --constraint /tmp/questioner/constraints.txt '/tmp/questioner[serve]' \
  && rm -rf /tmp/questioner && useradd --create-home questioner
USER questioner
RUN questioner doctor --fetch
EXPOSE 8000
CMD ["questioner", "serve", "/questions", "--host", "0.0.0.0", "--port", "8000"]
