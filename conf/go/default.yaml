defaults:
  - models@models.reference: reference
  - models@models.best: best
  - models@models.reader: reader
  - _self_

split: # of the games
  validation: 0.05
  test: 0.1
  seed: 0

benchmark: # the profile sets the share of each book that is held out
  test: {}
  validation: {}
  seed: 0

learn: # rounds in which a network learns from its own reading; the reader trains on their lessons
  rounds: 1
  lines: 2000 # that a round reads out
  visits: 48 # for each move of a line
  gate_visits: 64 # for each validation problem
  first: 100000 # positions from the books, before the first round
  positions: 30000 # from the books, in each round
  learned: 30000 # from the rounds so far, in each round
  network:
    _target_: boardlab.go.models.reader_net.ReaderNet
    channels: 96 # these three must be those of data.go.network, where that is on
    blocks: 6
    gathering: null
    ownership: 3.0
    kinds: 0.0
    eight_bits: true
  train:
    seed: 0
    epochs: 1
    patience: null
    batch_size: 64
    shuffle: true
    optimizer: {_target_: boardlab.core.training.muon.ConvMuon, lr: 0.001, weight_decay: 0.0}
    schedule: cosine

adapt: # fine-tuning on votes
  penalty: 50.0 # on the distance from the trained embedding
  held_out: 0.25

serve: ["57", "65", "70", "192", "203"] # WeiqiHub's books that are out of copyright
