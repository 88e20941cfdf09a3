# It holds no question, so it can be public, and one image serves every question with the same JDK, Python and libraries.
# PrairieLearn runs only linux/amd64 images.
FROM --platform=linux/amd64 ubuntu:24.04
COPY setup.sh constraints.txt *.whl /tmp/questioner/
RUN bash /tmp/questioner/setup.sh && rm -rf /tmp/questioner /var/lib/apt/lists
COPY run /opt/questioner/run
