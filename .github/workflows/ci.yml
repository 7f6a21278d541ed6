name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # DVC loses experiments in a shallow clone, and the diff needs main.
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
      - name: Write the metrics' difference from main
        if: ${{ !cancelled() }}
        run: |
          echo "## Demo metrics (synthetic data), against main" >> "$GITHUB_STEP_SUMMARY"
          .venv/bin/dvc metrics diff origin/main --md >> "$GITHUB_STEP_SUMMARY"
