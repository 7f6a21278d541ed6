network:
  _target_: boardlab.tictactoe.models.perceptron.Perceptron
  # The write-up does not give its start. This is one of many that end at its weights.
  start: [1, 2, 0, 4, 0, 0, 1, 4, 0] # null draws each from 0 to 5
train:
  seed: 0
  epochs: 1
  patience: null
  batch_size: 1024
  shuffle: false
  optimizer: null # the perceptron rule
  schedule: constant
trials:
  folds: 5 # for out-of-fold margins
  seeds: 1
  random_starts: 10000
