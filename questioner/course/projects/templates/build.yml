name: Build the questions
on: [push, pull_request]

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "{{ python }}"
{% if release %}
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "{{ release }}"
{% endif %}
      - run: pip install lib/questioner-*.whl
      - run: questioner build {{ questions }}
