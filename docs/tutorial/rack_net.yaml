encoding:
  _target_: boardlab.scrabble.encodings.writeup.encode
  default_rating: 0.0
network:
  _target_: boardlab.scrabble.models.rack_net.RackNet
  hidden: 64
train:
  seed: 0
  epochs: 20
  patience: 3
  batch_size: 256
  shuffle: true
  optimizer: { _target_: torch.optim.Adam, lr: 0.003 }
  schedule: constant
calibrate:
  instead_of_negative: 5.0
  abandoned_after: 2
