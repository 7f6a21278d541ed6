# @package _global_
connect4:
  split: {validation: 0.2, test: 0.2, seed: 0}
  models:
    best:
      network: {_target_: boardlab.connect4.network.LineNet, filters: 32}
      train:
        seed: 0
        epochs: 30
        patience: null
        batch_size: 64
        shuffle: true
        optimizer: {_target_: torch.optim.AdamW, lr: 0.02}
        schedule: cosine

data: # A profile in conf/data/ may replace this source.
  connect4:
    games:
      path: src/boardlab/connect4/demo/games.txt
      files: []
      terms: synthetic, played at random (MIT)
