encoding:
  _target_: boardlab.go.encodings.reading.encoding.Reading
  positions: 300000 # from the books in an epoch, repeats included
  learned: 30000 # from the rounds of go.learn
  solution_moves: 4 # of the solver's, for the blocks played and patterns
network:
  _target_: boardlab.go.models.reader_net.ReaderNet
  channels: 96 # these three must be those of data.go.network, where that is on
  blocks: 6
  gathering: null # the blocks that pool; null is the third, and each second one on
  ownership: 3.0
  kinds: 0.5
  eight_bits: true
train:
  seed: 0
  epochs: 1
  patience: null
  batch_size: 64
  shuffle: true
  optimizer: {_target_: boardlab.core.training.muon.ConvMuon, lr: 0.002, weight_decay: 0.0}
  schedule: cosine
calibrate: # docs/reference/go.md says what each block holds, and what these are tuned on
  visits: [32, 400] # the searches that its chances are fitted to; `predict` uses the smallest
  blocks:
    corner: &plain {dimensions: 64, whiten: 0.5, supervise: 0.0}
    edge: *plain
    groups: *plain
    course: *plain
    census: &supervised {dimensions: 64, whiten: 0.5, supervise: 1.0}
    contacts: *supervised
    summary: &narrow {dimensions: 32, whiten: 0.5, supervise: 1.0}
    key: *narrow
    sequel: *narrow
    ending: *narrow
    played: *plain
    patterns: *plain
  views:
    shape: {corner: 2, edge: 2, census: 0.5, groups: 0.5, summary: 1}
    technique: {key: 1, contacts: 1.5, sequel: 1, course: 3, ending: 1.5, played: 1.5, patterns: 1.5, summary: 0.5}
    blend: {corner: 2, edge: 2, census: 0.5, groups: 0.5, summary: 1.5, key: 1, contacts: 1.5, sequel: 1, course: 3, ending: 1.5, played: 1.5, patterns: 1.5} # the sum of the two
mine: # how many of each source's games it looks through, for problems to index
  games: 3600
  classics: 200
