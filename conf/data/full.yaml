# @package _global_
# The recipe of Go's packaged reader: `public`, with a larger network and no other model of Go.
defaults:
  - public
  - override /go/models@go.models.reference: null
  - override /go/models@go.models.best: null
  - _self_

data:
  profile: full
  go:
    network:
      terms: KataGo's g170 network of 10 blocks, by David Wu (in an MIT repository)
      files:
        - url: https://raw.githubusercontent.com/lightvector/KataGo/6a1fc5de9fc253723ac475a0683bf0b9d9b7bd19/cpp/tests/models/g170e-b10c128-s1141046784-d204142634.bin.gz
          sha256: 1a8e05a4ea3fca20dab79410cbb566c760767fcdd2fa0b701cfe259a84cc8b04

go:
  learn:
    rounds: 0 # No round has yet beaten its control: see docs/training/self-learning.md.
    network: &ten_blocks {channels: 128, blocks: 10, gathering: [4, 7]}
  models:
    reader:
      encoding: {positions: 600000, learned: 0}
      network: *ten_blocks
      train: {batch_size: 256, optimizer: {lr: 0.001}}
      calibrate: {visits: [32, 1600]}
      mine: {games: 1000, classics: 50}
