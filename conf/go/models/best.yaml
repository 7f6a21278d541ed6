code:
  encoding: src/boardlab/go/encodings/fight
  network: src/boardlab/go/models/fight_net.py
encoding:
  _target_: boardlab.go.encodings.fight.encoding.Fight
  game_moves: 100000
  start_repeats: 4 # how often each problem's starting position comes up in an epoch
network:
  _target_: boardlab.go.models.fight_net.FightNet
  channels: 32
  blocks: 6
  summary: 64
  side_tasks: 1.0
train:
  seed: 0
  epochs: 3
  patience: null
  batch_size: 128
  shuffle: true
  optimizer: { _target_: torch.optim.AdamW, lr: 0.008, weight_decay: 0.05, fused: true }
  schedule: cosine
calibrate:
  blocks: {}
  views:
    blend: { key: 1.0 }
