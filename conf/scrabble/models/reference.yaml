encoding:
  _target_: boardlab.scrabble.encodings.writeup.encode
  default_rating: 0.0 # for data that has no ratings at all
network:
  _target_: boardlab.scrabble.models.board_cnn.BoardCNN
  channels: 16
  hidden: 128
train:
  seed: 3
  epochs: 200
  patience: 10
  batch_size: 32
  shuffle: true
  optimizer: {_target_: torch.optim.Adam, lr: 1.0e-4, fused: true}
  schedule: constant
calibrate:
  instead_of_negative: 5.0
  abandoned_after: 2 # passes in a row
