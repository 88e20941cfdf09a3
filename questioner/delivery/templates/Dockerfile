# It holds no question, so it can be public, and one image serves every question with the same JDK and libraries.
FROM ubuntu:22.04
COPY setup.sh *.whl /tmp/questioner/
RUN bash /tmp/questioner/setup.sh && rm -rf /tmp/questioner /var/lib/apt/lists
COPY run /opt/questioner/run
