encoding:
  _target_: boardlab.go.encodings.corner.Corner
  min_stones: 8
network:
  _target_: boardlab.go.models.corner_cnn.CornerCNN
  channels: [24, 12]
  embedding: 64
train:
  seed: 0
  epochs: 2
  patience: null
  batch_size: 256
  shuffle: true
  optimizer: {_target_: torch.optim.Adam, lr: 0.002, fused: true}
  schedule: cosine
calibrate:
  blocks: {}
  views:
    blend: {embedding: 1.0}
