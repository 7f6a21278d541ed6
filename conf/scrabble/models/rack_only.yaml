# A baseline that never sees the board.
encoding:
  _target_: boardlab.scrabble.encodings.rack.encode
network:
  _target_: sklearn.ensemble.HistGradientBoostingRegressor
  max_iter: 1000
  learning_rate: 0.05
  early_stopping: true
train:
  seed: 0
calibrate:
  instead_of_negative: 5.0
  abandoned_after: 2
