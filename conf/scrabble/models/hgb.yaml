# Boosted trees on the features of `best`.
encoding:
  _target_: boardlab.scrabble.encodings.choices.encoding.encode
  folds: 5
  strangers: 0.5
network:
  _target_: sklearn.ensemble.HistGradientBoostingRegressor
  max_iter: 300
  learning_rate: 0.04
  max_leaf_nodes: 31
  min_samples_leaf: 50
  max_features: 0.2
  early_stopping: false
train:
  seed: 0
  inputs: # Of the 28 plays of familiar words and the 20 of rare ones, it sees the leading few.
    - context
    - outlook
    - bot_points
    - candidates[:6]
    - details[:6]
    - candidates[28:32]
    - details[28:32]
calibrate:
  instead_of_negative: 5.0
  abandoned_after: 2
