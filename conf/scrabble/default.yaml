defaults:
  - models@models.reference: reference
  - models@models.best: best
  - _self_

split: # of the games
  validation: 0.1
  test: 0.15
  seed: 0

rack_only: # scikit-learn's HistGradientBoostingRegressor
  max_iter: 1000
  learning_rate: 0.05

words: null # your word list, for `boardlab scrabble moves` and `review`; no stage reads it
