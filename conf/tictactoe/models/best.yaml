network:
  _target_: boardlab.tictactoe.models.symmetric.SymmetricNet
  hidden: 32
train:
  seed: 0
  epochs: 50
  patience: null
  batch_size: 256
  shuffle: true
  optimizer: {_target_: torch.optim.AdamW, lr: 0.05, weight_decay: 0.1}
  schedule: cosine
trials:
  folds: 5
  seeds: 1 # With more, the test accuracy of each is reported.
  random_starts: 0
