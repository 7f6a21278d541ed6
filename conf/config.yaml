# Hydra composes this folder into params.yaml at the start of each run.
# Later entries override earlier ones.
defaults:
  - _self_
  - trainer: auto
  - tictactoe: default
  - go: default
  - scrabble: default
  - data: demo
  - optional local: overrides # yours: `boardlab configure KEY=VALUE` writes it, git ignores it

threads: null # of each stage's arithmetic; null takes every core

download:
  timeout: 30 # seconds without an answer
  tries: 4
  backoff: 1.0 # seconds before the second try, doubled for each later one
