encoding:
  _target_: boardlab.scrabble.encodings.choices.encoding.encode
  folds: 5
  strangers: 0.5 # the share of training games whose players are shown as unknown
network:
  _target_: boardlab.scrabble.models.choice_net.ChoiceNet
  members: 4
  width: 40
  hidden: 80
  dropout: 0.1
  squared: 0.002 # the weight of squared error beside the log-likelihood
train:
  seed: 0
  epochs: 10
  patience: null
  batch_size: 256
  shuffle: true
  optimizer: {_target_: torch.optim.AdamW, lr: 0.005, weight_decay: 0.05, fused: true}
  schedule: cosine
calibrate:
  instead_of_negative: 5.0
  abandoned_after: 2
