# Trains each game from the public data, and sets the result against the published figures.
name: Public data

on:
  schedule:
    - cron: "17 3 1 * *" # monthly
  workflow_dispatch:

permissions:
  contents: read
  issues: write

jobs:
  train:
    strategy:
      fail-fast: false
      matrix:
        game: [tictactoe, go, scrabble]
    runs-on: ubuntu-latest
    timeout-minutes: 350 # A hosted job may take 360.
    env: # With CUDA's libraries, torch would take most of the runner's disk.
      PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: .ci/public ${{ matrix.game }} "$RUNNER_TEMP/comparison.md"
      - name: Post the comparison, in the job's summary and in one standing issue
        if: ${{ !cancelled() }}
        env:
          GH_TOKEN: ${{ github.token }}
          TITLE: "Reproducing ${{ matrix.game }} from the public data"
        run: |
          cat "$RUNNER_TEMP/comparison.md" >> "$GITHUB_STEP_SUMMARY"
          issue=$(gh issue list --search "in:title \"$TITLE\"" --json number --jq '.[0].number')
          if [[ -n $issue ]]; then
            gh issue comment "$issue" --body-file "$RUNNER_TEMP/comparison.md"
          else
            gh issue create --title "$TITLE" --body-file "$RUNNER_TEMP/comparison.md"
          fi
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: ${{ matrix.game }}
          path: |
            dvc.lock
            metrics/${{ matrix.game }}.json
