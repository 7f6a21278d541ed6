threads: 1
download:
  timeout: 30
  tries: 4
  backoff: 1.0
trainer:
  accelerator: auto
  precision: 32-true
  launcher: python
tictactoe:
  models:
    reference:
      network:
        _target_: boardlab.tictactoe.models.perceptron.Perceptron
        start:
        - 1
        - 2
        - 0
        - 4
        - 0
        - 0
        - 1
        - 4
        - 0
      train:
        seed: 0
        epochs: 1
        patience: null
        batch_size: 1024
        shuffle: false
        optimizer: null
        schedule: constant
      trials:
        folds: 5
        seeds: 1
        random_starts: 10000
    best:
      network:
        _target_: boardlab.tictactoe.models.symmetric.SymmetricNet
        hidden: 32
      train:
        seed: 0
        epochs: 50
        patience: null
        batch_size: 256
        shuffle: true
        optimizer:
          _target_: torch.optim.AdamW
          lr: 0.05
          weight_decay: 0.1
        schedule: cosine
      trials:
        folds: 5
        seeds: 1
        random_starts: 0
  split:
    train: 0.8
    seed: 200
go:
  models:
    reference:
      encoding:
        _target_: boardlab.go.encodings.corner.Corner
        min_stones: 8
      network:
        _target_: boardlab.go.models.corner_cnn.CornerCNN
        channels:
        - 24
        - 12
        embedding: 64
      train:
        seed: 0
        epochs: 5
        patience: null
        batch_size: 256
        shuffle: true
        optimizer:
          _target_: torch.optim.Adam
          lr: 0.002
          fused: true
        schedule: cosine
      calibrate:
        blocks: {}
        views:
          blend:
            embedding: 1.0
    best:
      encoding:
        _target_: boardlab.go.encodings.fight.encoding.Fight
        game_moves: 3000
        start_repeats: 8
      network:
        _target_: boardlab.go.models.fight_net.FightNet
        channels: 24
        blocks: 4
        summary: 64
        side_tasks: 1.0
      train:
        seed: 0
        epochs: 3
        patience: null
        batch_size: 128
        shuffle: true
        optimizer:
          _target_: boardlab.core.training.muon.ConvMuon
          lr: 0.008
          weight_decay: 0.05
        schedule: cosine
      calibrate:
        blocks:
          corner:
            dimensions: 64
            whiten: 0.5
            supervise: 0.0
          edge:
            dimensions: 64
            whiten: 0.5
            supervise: 0.0
          groups:
            dimensions: 64
            whiten: 0.5
            supervise: 0.0
          course:
            dimensions: 64
            whiten: 0.5
            supervise: 0.0
          census:
            dimensions: 64
            whiten: 0.5
            supervise: 1.0
          summary:
            dimensions: 64
            whiten: 0.5
            supervise: 1.0
          key:
            dimensions: 64
            whiten: 0.5
            supervise: 1.0
          contacts:
            dimensions: 64
            whiten: 0.5
            supervise: 1.0
          sequel:
            dimensions: 64
            whiten: 0.5
            supervise: 1.0
        views:
          shape:
            corner: 2
            edge: 2
            census: 0.5
            groups: 0.5
            summary: 1
          technique:
            key: 1
            contacts: 1
            sequel: 1
            course: 2
            summary: 1
          blend:
            corner: 2
            edge: 2
            census: 0.5
            groups: 0.5
            summary: 2
            key: 1
            contacts: 1
            sequel: 1
            course: 2
    reader:
      encoding:
        _target_: boardlab.go.encodings.reading.encoding.Reading
        positions: 12000
        learned: 4000
        solution_moves: 4
      network:
        _target_: boardlab.go.models.reader_net.ReaderNet
        channels: 24
        blocks: 3
        gathering: null
        ownership: 3.0
        kinds: 0.5
        eight_bits: false
      train:
        seed: 0
        epochs: 1
        patience: null
        batch_size: 64
        shuffle: true
        optimizer:
          _target_: boardlab.core.training.muon.ConvMuon
          lr: 0.01
          weight_decay: 0.0
        schedule: cosine
      calibrate:
        visits:
        - 16
        - 48
        blocks:
          corner:
            dimensions: 64
            whiten: 0.5
            supervise: 0.0
          edge:
            dimensions: 64
            whiten: 0.5
            supervise: 0.0
          groups:
            dimensions: 64
            whiten: 0.5
            supervise: 0.0
          course:
            dimensions: 64
            whiten: 0.5
            supervise: 0.0
          census:
            dimensions: 64
            whiten: 0.5
            supervise: 1.0
          contacts:
            dimensions: 64
            whiten: 0.5
            supervise: 1.0
          summary:
            dimensions: 32
            whiten: 0.5
            supervise: 1.0
          key:
            dimensions: 32
            whiten: 0.5
            supervise: 1.0
          sequel:
            dimensions: 32
            whiten: 0.5
            supervise: 1.0
          ending:
            dimensions: 32
            whiten: 0.5
            supervise: 1.0
          played:
            dimensions: 64
            whiten: 0.5
            supervise: 0.0
          patterns:
            dimensions: 64
            whiten: 0.5
            supervise: 0.0
        views:
          shape:
            corner: 2
            edge: 2
            census: 0.5
            groups: 0.5
            summary: 1
          technique:
            key: 1
            contacts: 1.5
            sequel: 1
            course: 3
            ending: 1.5
            played: 1.5
            patterns: 1.5
            summary: 0.5
          blend:
            corner: 2
            edge: 2
            census: 0.5
            groups: 0.5
            summary: 1.5
            key: 1
            contacts: 1.5
            sequel: 1
            course: 3
            ending: 1.5
            played: 1.5
            patterns: 1.5
      mine:
        games: 12
        classics: 0
  split:
    validation: 0.05
    test: 0.1
    seed: 0
  benchmark:
    test:
      generated: 0.5
    validation:
      generated: 0.2
    seed: 0
  learn:
    rounds: 0
    lines: 400
    visits: 16
    gate_visits: 16
    first: 6000
    positions: 3000
    learned: 3000
    network:
      _target_: boardlab.go.models.reader_net.ReaderNet
      channels: 24
      blocks: 3
      gathering: null
      ownership: 3.0
      kinds: 0.0
      eight_bits: false
    train:
      seed: 0
      epochs: 1
      patience: null
      batch_size: 64
      shuffle: true
      optimizer:
        _target_: boardlab.core.training.muon.ConvMuon
        lr: 0.01
        weight_decay: 0.0
      schedule: cosine
  adapt:
    penalty: 50.0
    held_out: 0.25
  serve:
  - '57'
  - '65'
  - '70'
  - '192'
  - '203'
scrabble:
  models:
    reference:
      encoding:
        _target_: boardlab.scrabble.encodings.writeup.encode
        default_rating: 0.0
      network:
        _target_: boardlab.scrabble.models.board_cnn.BoardCNN
        channels: 16
        hidden: 128
      train:
        seed: 3
        epochs: 3
        patience: 10
        batch_size: 32
        shuffle: true
        optimizer:
          _target_: torch.optim.Adam
          lr: 0.0001
          fused: true
        schedule: constant
      calibrate:
        instead_of_negative: 5.0
        abandoned_after: 2
    best:
      encoding:
        _target_: boardlab.scrabble.encodings.choices.encoding.encode
        folds: 2
        strangers: 0.5
      network:
        _target_: boardlab.scrabble.models.choice_net.ChoiceNet
        members: 1
        width: 40
        hidden: 80
        dropout: 0.1
        squared: 0.002
      train:
        seed: 0
        epochs: 6
        patience: null
        batch_size: 256
        shuffle: true
        optimizer:
          _target_: torch.optim.AdamW
          lr: 0.005
          weight_decay: 0.05
          fused: true
        schedule: cosine
      calibrate:
        instead_of_negative: 5.0
        abandoned_after: 2
    hgb:
      encoding:
        _target_: boardlab.scrabble.encodings.choices.encoding.encode
        folds: 2
        strangers: 0.5
      network:
        _target_: sklearn.ensemble.HistGradientBoostingRegressor
        max_iter: 40
        learning_rate: 0.15
        max_leaf_nodes: 31
        min_samples_leaf: 50
        max_features: 0.2
        early_stopping: false
      train:
        seed: 0
        inputs:
        - context
        - outlook
        - bot_points
        - candidates[:6]
        - details[:6]
        - candidates[28:32]
        - details[28:32]
      calibrate:
        instead_of_negative: 5.0
        abandoned_after: 2
    rack_only:
      encoding:
        _target_: boardlab.scrabble.encodings.rack.encode
      network:
        _target_: sklearn.ensemble.HistGradientBoostingRegressor
        max_iter: 1000
        learning_rate: 0.05
        early_stopping: true
      train:
        seed: 0
      calibrate:
        instead_of_negative: 5.0
        abandoned_after: 2
  split:
    validation: 0.1
    test: 0.15
    seed: 0
  leaves:
    rounds: 3
    boards: 150
    seed: 0
  words: null
  lexicon: null
data:
  profile: demo
  tictactoe:
    boards:
      path: src/boardlab/tictactoe/demo/endings.csv
      files: []
      terms: every ending, enumerated by boardlab (MIT)
  go:
    games:
      path: src/boardlab/go/demo/games.sgf
      files: []
      terms: synthetic, played by GNU Go (MIT)
    books:
      path: data/no-path
      files: []
      terms: ''
    gogameguru:
      path: data/no-path
      files: []
      terms: ''
    classes:
      path: data/no-path
      files: []
      terms: ''
    network:
      path: data/no-path
      files: []
      terms: ''
    classics:
      path: data/no-path
      files: []
      terms: ''
    generated:
      path: src/boardlab/go/demo/problems.sgf
      files: []
      terms: synthetic, generated by boardlab (MIT)
  scrabble:
    competition:
      path: src/boardlab/scrabble/demo/competition.zip
      files: []
      terms: synthetic, played by simulated players (MIT)
      kaggle: null
    club:
      path: data/no-path
      files: []
      terms: ''
    tournament:
      path: data/no-path
      files: []
      terms: ''
    words:
      path: src/boardlab/scrabble/demo/words.txt.gz
      files: []
      terms: drawn from SCOWL; see SCOWL-NOTICE.txt beside it
    american:
      path: src/boardlab/scrabble/demo/american.txt.gz
      files: []
      terms: drawn from SCOWL; see SCOWL-NOTICE.txt beside it
    vetted:
      path: src/boardlab/scrabble/demo/vetted.txt.gz
      files: []
      terms: drawn from SCOWL; see SCOWL-NOTICE.txt beside it
    common:
      path: src/boardlab/scrabble/demo/common.txt.gz
      files: []
      terms: drawn from SCOWL; see SCOWL-NOTICE.txt beside it
    spelling:
      path: src/boardlab/scrabble/demo/spelling.txt.gz
      files: []
      terms: drawn from SCOWL; see SCOWL-NOTICE.txt beside it
    leaves:
      path: src/boardlab/scrabble/demo/leaves.json
      files: []
      terms: synthetic, from self-play (MIT)
    lexicons:
      path: data/no-path
      files: []
      terms: ''
