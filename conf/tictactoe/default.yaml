defaults:
  - models@models.reference: reference
  - models@models.best: best
  - _self_

split: # the write-up's: pandas' sample(frac, random_state)
  train: 0.8
  seed: 200
