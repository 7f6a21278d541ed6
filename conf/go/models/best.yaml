encoding:
  _target_: boardlab.go.encodings.fight.encoding.Fight
  game_moves: 30000
  start_repeats: 12 # how often each problem's starting position comes up in an epoch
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
  optimizer: {_target_: boardlab.core.training.muon.ConvMuon, lr: 0.008, weight_decay: 0.05}
  schedule: cosine
calibrate: # docs/reference/go.md says what each block holds, and what these are tuned on
  blocks:
    corner: &plain {dimensions: 64, whiten: 0.5, supervise: 0.0}
    edge: *plain
    groups: *plain
    course: *plain
    census: &supervised {dimensions: 64, whiten: 0.5, supervise: 1.0}
    summary: *supervised
    key: *supervised
    contacts: *supervised
    sequel: *supervised
  views:
    shape: {corner: 2, edge: 2, census: 0.5, groups: 0.5, summary: 1}
    technique: {key: 1, contacts: 1, sequel: 1, course: 2, summary: 1}
    blend: {corner: 2, edge: 2, census: 0.5, groups: 0.5, summary: 2, key: 1, contacts: 1, sequel: 1, course: 2} # the sum of the two
