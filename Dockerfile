# The grading service. This file has not been built or run: docs/reference/grading/service.md says how to use it.
FROM python:3.12-slim-trixie
# The newest JDK that Questioner supports, since a question needs one at least as new as its author's.
RUN apt-get update && apt-get install -y --no-install-recommends openjdk-25-jdk-headless && rm -rf /var/lib/apt/lists
COPY . /tmp/questioner
RUN pip install --no-cache-dir --constraint /tmp/questioner/constraints.txt '/tmp/questioner[serve,style]' \
  && rm -rf /tmp/questioner && useradd --create-home questioner
USER questioner
RUN questioner doctor --fetch
EXPOSE 8000
CMD ["questioner", "serve", "/questions", "--host", "0.0.0.0", "--port", "8000"]
