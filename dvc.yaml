# Three games, seven stages each. encode, train and calibrate run once for each model in params.yaml.
#
# DVC does not follow imports, so each stage lists its code; tests/test_dvc_yaml.py holds the lists
# to the imports. PYTHONPATH=src makes a queued experiment run its own copy of the code.
stages:
  check:
    cmd: PYTHONPATH=src python -m boardlab.settings.check
    deps:
      - conf
      - params.yaml
      - src/boardlab/settings/check.py
      - src/boardlab/settings/compose.py
      - src/boardlab/settings/schema.py
      - src/boardlab/settings/targets.py
      - src/boardlab/core/base
    outs:
      - outputs/settings.ok: { cache: false }

  tictactoe-download:
    cmd: PYTHONPATH=src python -m boardlab.tictactoe.stages.download
    params: [data.tictactoe]
    deps:
      - outputs/settings.ok
      - ${data.tictactoe.boards.path}
      - src/boardlab/tictactoe/stages/download.py
      - src/boardlab/core/archives.py
      - src/boardlab/core/base
      - src/boardlab/core/downloads.py
      - src/boardlab/core/sources.py
    outs: [data/tictactoe/raw]

  tictactoe-clean:
    cmd: PYTHONPATH=src python -m boardlab.tictactoe.stages.clean
    params: [tictactoe.split]
    deps:
      - data/tictactoe/raw
      - src/boardlab/tictactoe/stages/clean.py
      - src/boardlab/tictactoe/formats/boards.py
      - src/boardlab/tictactoe/rules.py
      - src/boardlab/tictactoe/symmetry.py
      - src/boardlab/core/archives.py
      - src/boardlab/core/base
      - src/boardlab/core/ledger.py
      - src/boardlab/core/tables.py
      - src/boardlab/core/text.py
    outs: [data/tictactoe/clean]

  tictactoe-encode:
    foreach: ${tictactoe.models}
    do:
      cmd: PYTHONPATH=src python -m boardlab.tictactoe.stages.encode ${key}
      deps:
        - data/tictactoe/clean
        - src/boardlab/tictactoe/stages/encode.py
        - src/boardlab/tictactoe/formats/vectors.py
        - src/boardlab/core/base
        - src/boardlab/core/tensors.py
      outs:
        - data/tictactoe/tensors/${key}

  tictactoe-train:
    foreach: ${tictactoe.models}
    do:
      cmd: PYTHONPATH=src python -m boardlab.tictactoe.stages.train ${key}
      params:
        - trainer
        - tictactoe.models.${key}.network
        - tictactoe.models.${key}.train
        - tictactoe.models.${key}.trials
      deps:
        - data/tictactoe/tensors/${key}
        - ${item.code.network}
        - src/boardlab/tictactoe/stages/train.py
        - src/boardlab/tictactoe/symmetry.py
        - src/boardlab/core/base
        - src/boardlab/core/network.py
        - src/boardlab/core/tensors.py
        - src/boardlab/core/training
      outs:
        - models/tictactoe/${key}/network
        - models/tictactoe/${key}/curves

  tictactoe-calibrate:
    foreach: ${tictactoe.models}
    do:
      cmd: PYTHONPATH=src python -m boardlab.tictactoe.stages.calibrate ${key}
      deps:
        - data/tictactoe/tensors/${key}
        - models/tictactoe/${key}/network
        - src/boardlab/tictactoe/stages/calibrate.py
        - src/boardlab/core/base
        - src/boardlab/core/logistic.py
        - src/boardlab/core/network.py
        - src/boardlab/core/tensors.py
      outs:
        - models/tictactoe/${key}/calibration.json

  tictactoe-predict:
    cmd: PYTHONPATH=src python -m boardlab.tictactoe.stages.predict
    params: [data.profile, tictactoe.models]
    deps:
      - data/tictactoe/clean
      - data/tictactoe/tensors
      - models/tictactoe
      - src/boardlab/tictactoe/stages/predict.py
      - src/boardlab/tictactoe/baselines.py
      - src/boardlab/core/base
      - src/boardlab/core/logistic.py
      - src/boardlab/core/network.py
      - src/boardlab/core/tensors.py
    outs:
      - outputs/tictactoe/predictions
      - metrics/plots/tictactoe: { cache: false }
    metrics:
      - metrics/tictactoe.json: { cache: false }

  tictactoe-submit:
    cmd: PYTHONPATH=src python -m boardlab.tictactoe.stages.submit
    deps:
      - outputs/tictactoe/predictions
      - metrics/tictactoe.json
      - src/boardlab/tictactoe/stages/submit.py
      - src/boardlab/core/base
      - src/boardlab/core/ranking.py
    outs: [outputs/tictactoe/submission.csv]

  go-download:
    cmd: PYTHONPATH=src python -m boardlab.go.stages.download
    params: [data.go]
    deps:
      - outputs/settings.ok
      - ${data.go.games.path}
      - ${data.go.books.path}
      - ${data.go.gogameguru.path}
      - ${data.go.classes.path}
      - ${data.go.generated.path}
      - src/boardlab/go/stages/download.py
      - src/boardlab/core/archives.py
      - src/boardlab/core/base
      - src/boardlab/core/downloads.py
      - src/boardlab/core/sources.py
    outs: [data/go/raw]

  go-clean:
    cmd: PYTHONPATH=src python -m boardlab.go.stages.clean
    params: [go.split, go.benchmark]
    deps:
      - data/go/raw
      - src/boardlab/go/stages/clean.py
      - src/boardlab/go/formats/charsets.py
      - src/boardlab/go/formats/columns.py
      - src/boardlab/go/formats/grammar.py
      - src/boardlab/go/formats/marks.py
      - src/boardlab/go/formats/problems.py
      - src/boardlab/go/formats/properties.py
      - src/boardlab/go/formats/sgf.py
      - src/boardlab/go/formats/trees.py
      - src/boardlab/go/planes.py
      - src/boardlab/go/record.py
      - src/boardlab/go/rules.py
      - src/boardlab/go/twins.py
      - src/boardlab/core/archives.py
      - src/boardlab/core/base
      - src/boardlab/core/ledger.py
      - src/boardlab/core/splits.py
      - src/boardlab/core/tensors.py
      - src/boardlab/core/text.py
    outs: [data/go/clean]

  go-encode:
    foreach: ${go.models}
    do:
      cmd: PYTHONPATH=src python -m boardlab.go.stages.encode ${key}
      params:
        - go.models.${key}.encoding
      deps:
        - data/go/clean
        - ${item.code.encoding}
        - src/boardlab/go/stages/encode.py
        - src/boardlab/go/formats/columns.py
        - src/boardlab/go/planes.py
        - src/boardlab/go/record.py
        - src/boardlab/go/rules.py
        - src/boardlab/core/base
        - src/boardlab/core/network.py
        - src/boardlab/core/splits.py
        - src/boardlab/core/tensors.py
      outs:
        - data/go/tensors/${key}

  go-train:
    foreach: ${go.models}
    do:
      cmd: PYTHONPATH=src ${trainer.launcher} -m boardlab.go.stages.train ${key}
      params:
        - trainer
        - go.models.${key}.network
        - go.models.${key}.train
      deps:
        - data/go/tensors/${key}
        - ${item.code.network}
        - src/boardlab/go/stages/train.py
        - src/boardlab/core/base
        - src/boardlab/core/network.py
        - src/boardlab/core/tensors.py
        - src/boardlab/core/training
      outs:
        - models/go/${key}/network
        - models/go/${key}/curves

  go-calibrate:
    foreach: ${go.models}
    do:
      cmd: PYTHONPATH=src python -m boardlab.go.stages.calibrate ${key}
      params:
        - go.models.${key}.encoding
        - go.models.${key}.calibrate
      deps:
        - data/go/clean
        - data/go/tensors/${key}
        - models/go/${key}/network
        - ${item.code.encoding}
        - src/boardlab/go/stages/calibrate.py
        - src/boardlab/go/benchmark.py
        - src/boardlab/go/embedder.py
        - src/boardlab/go/formats/columns.py
        - src/boardlab/go/planes.py
        - src/boardlab/go/projection.py
        - src/boardlab/go/record.py
        - src/boardlab/go/rules.py
        - src/boardlab/core/base
        - src/boardlab/core/logistic.py
        - src/boardlab/core/network.py
        - src/boardlab/core/splits.py
        - src/boardlab/core/tensors.py
      outs:
        - models/go/${key}/calibration.json
        - models/go/${key}/projection.safetensors

  go-predict:
    cmd: PYTHONPATH=src python -m boardlab.go.stages.predict
    params: [data.profile, go.models]
    deps:
      - data/go/clean
      - data/go/tensors
      - models/go
      - src/boardlab/go/encodings
      - src/boardlab/go/stages/predict.py
      - src/boardlab/go/baselines.py
      - src/boardlab/go/benchmark.py
      - src/boardlab/go/embedder.py
      - src/boardlab/go/exam.py
      - src/boardlab/go/formats/columns.py
      - src/boardlab/go/maps.py
      - src/boardlab/go/planes.py
      - src/boardlab/go/projection.py
      - src/boardlab/go/record.py
      - src/boardlab/go/rules.py
      - src/boardlab/go/twins.py
      - src/boardlab/core/base
      - src/boardlab/core/intervals.py
      - src/boardlab/core/logistic.py
      - src/boardlab/core/network.py
      - src/boardlab/core/splits.py
      - src/boardlab/core/tensors.py
    outs:
      - outputs/go/predictions
      - metrics/plots/go: { cache: false }
    metrics:
      - metrics/go.json: { cache: false }

  go-adapt:
    cmd: PYTHONPATH=src python -m boardlab.go.stages.adapt
    params: [go.adapt]
    deps:
      - data/go-votes.jsonl
      - data/go/clean
      - models/go
      - outputs/go/predictions
      - metrics/go.json
      - src/boardlab/go/encodings
      - src/boardlab/go/stages/adapt.py
      - src/boardlab/go/benchmark.py
      - src/boardlab/go/embedder.py
      - src/boardlab/go/formats/ballots.py
      - src/boardlab/go/formats/columns.py
      - src/boardlab/go/planes.py
      - src/boardlab/go/projection.py
      - src/boardlab/go/record.py
      - src/boardlab/go/rules.py
      - src/boardlab/go/votes/adapter.py
      - src/boardlab/go/votes/pairs.py
      - src/boardlab/go/votes/voters.py
      - src/boardlab/core/base
      - src/boardlab/core/logistic.py
      - src/boardlab/core/network.py
      - src/boardlab/core/ranking.py
      - src/boardlab/core/splits.py
      - src/boardlab/core/tensors.py
      - src/boardlab/core/text.py
    outs: [outputs/go/adapted]

  go-submit:
    cmd: PYTHONPATH=src python -m boardlab.go.stages.submit
    params: [go.serve]
    deps:
      - data/go/clean
      - models/go
      - outputs/go/adapted
      - metrics/go.json
      - src/boardlab/go/encodings
      - src/boardlab/go/stages/submit.py
      - src/boardlab/go/benchmark.py
      - src/boardlab/go/embedder.py
      - src/boardlab/go/formats/charsets.py
      - src/boardlab/go/formats/columns.py
      - src/boardlab/go/formats/grammar.py
      - src/boardlab/go/formats/marks.py
      - src/boardlab/go/formats/problems.py
      - src/boardlab/go/formats/properties.py
      - src/boardlab/go/formats/sgf.py
      - src/boardlab/go/formats/trees.py
      - src/boardlab/go/grading.py
      - src/boardlab/go/index.py
      - src/boardlab/go/maps.py
      - src/boardlab/go/planes.py
      - src/boardlab/go/projection.py
      - src/boardlab/go/record.py
      - src/boardlab/go/rules.py
      - src/boardlab/core/archives.py
      - src/boardlab/core/base
      - src/boardlab/core/logistic.py
      - src/boardlab/core/network.py
      - src/boardlab/core/splits.py
      - src/boardlab/core/tensors.py
      - src/boardlab/core/text.py
    outs: [outputs/go/index]

  scrabble-download:
    cmd: PYTHONPATH=src python -m boardlab.scrabble.stages.download
    params: [data.scrabble]
    deps:
      - outputs/settings.ok
      - ${data.scrabble.competition.path}
      - ${data.scrabble.club.path}
      - ${data.scrabble.tournament.path}
      - ${data.scrabble.words.path}
      - ${data.scrabble.common.path}
      - ${data.scrabble.spelling.path}
      - ${data.scrabble.leaves.path}
      - ${data.scrabble.lexicons.path}
      - src/boardlab/scrabble/stages/download.py
      - src/boardlab/scrabble/formats/kaggle_client.py
      - src/boardlab/core/archives.py
      - src/boardlab/core/base
      - src/boardlab/core/downloads.py
      - src/boardlab/core/sources.py
    outs: [data/scrabble/raw]

  scrabble-clean:
    cmd: PYTHONPATH=src python -m boardlab.scrabble.stages.clean
    params: [scrabble.split, data.profile]
    deps:
      - data/scrabble/raw
      - src/boardlab/scrabble/stages/clean.py
      - src/boardlab/scrabble/formats/cells.py
      - src/boardlab/scrabble/formats/competition.py
      - src/boardlab/scrabble/formats/gcg.py
      - src/boardlab/scrabble/formats/gcg_lines.py
      - src/boardlab/scrabble/formats/gcg_record.py
      - src/boardlab/scrabble/formats/lists.py
      - src/boardlab/scrabble/formats/words.py
      - src/boardlab/scrabble/game.py
      - src/boardlab/scrabble/rules.py
      - src/boardlab/scrabble/table.py
      - src/boardlab/core/archives.py
      - src/boardlab/core/base
      - src/boardlab/core/ledger.py
      - src/boardlab/core/network.py
      - src/boardlab/core/splits.py
      - src/boardlab/core/tables.py
      - src/boardlab/core/tensors.py
      - src/boardlab/core/text.py
    outs: [data/scrabble/clean]

  scrabble-encode:
    foreach: ${scrabble.models}
    do:
      cmd: PYTHONPATH=src python -m boardlab.scrabble.stages.encode ${key}
      params:
        - scrabble.models.${key}.encoding
      deps:
        - data/scrabble/clean
        - ${item.code.encoding}
        - src/boardlab/scrabble/stages/encode.py
        - src/boardlab/scrabble/arrays.py
        - src/boardlab/scrabble/engine
        - src/boardlab/scrabble/formats/lists.py
        - src/boardlab/scrabble/formats/words.py
        - src/boardlab/scrabble/game.py
        - src/boardlab/scrabble/rules.py
        - src/boardlab/scrabble/table.py
        - src/boardlab/core/archives.py
        - src/boardlab/core/base
        - src/boardlab/core/network.py
        - src/boardlab/core/splits.py
        - src/boardlab/core/tensors.py
        - src/boardlab/core/text.py
      outs:
        - data/scrabble/tensors/${key}

  scrabble-train:
    foreach: ${scrabble.models}
    do:
      cmd: PYTHONPATH=src ${trainer.launcher} -m boardlab.scrabble.stages.train ${key}
      params:
        - trainer
        - scrabble.models.${key}.network
        - scrabble.models.${key}.train
      deps:
        - data/scrabble/tensors/${key}
        - ${item.code.network}
        - src/boardlab/scrabble/stages/train.py
        - src/boardlab/scrabble/rules.py
        - src/boardlab/core/base
        - src/boardlab/core/network.py
        - src/boardlab/core/tensors.py
        - src/boardlab/core/training
      outs:
        - models/scrabble/${key}/network
        - models/scrabble/${key}/curves

  scrabble-calibrate:
    foreach: ${scrabble.models}
    do:
      cmd: PYTHONPATH=src python -m boardlab.scrabble.stages.calibrate ${key}
      params:
        - scrabble.models.${key}.calibrate
      deps:
        - data/scrabble/clean
        - data/scrabble/tensors/${key}
        - models/scrabble/${key}/network
        - src/boardlab/scrabble/stages/calibrate.py
        - src/boardlab/scrabble/adjustments.py
        - src/boardlab/scrabble/effects.py
        - src/boardlab/scrabble/forecast.py
        - src/boardlab/scrabble/formats/lists.py
        - src/boardlab/scrabble/formats/words.py
        - src/boardlab/scrabble/game.py
        - src/boardlab/scrabble/rules.py
        - src/boardlab/scrabble/table.py
        - src/boardlab/core/archives.py
        - src/boardlab/core/base
        - src/boardlab/core/logistic.py
        - src/boardlab/core/network.py
        - src/boardlab/core/tensors.py
        - src/boardlab/core/text.py
      outs:
        - models/scrabble/${key}/calibration.json

  scrabble-predict:
    cmd: PYTHONPATH=src python -m boardlab.scrabble.stages.predict
    params: [data.profile, scrabble.models, scrabble.rack_only]
    deps:
      - data/scrabble/clean
      - data/scrabble/tensors
      - models/scrabble
      - src/boardlab/scrabble/stages/predict.py
      - src/boardlab/scrabble/adjustments.py
      - src/boardlab/scrabble/arrays.py
      - src/boardlab/scrabble/baselines.py
      - src/boardlab/scrabble/effects.py
      - src/boardlab/scrabble/forecast.py
      - src/boardlab/scrabble/formats/lists.py
      - src/boardlab/scrabble/formats/words.py
      - src/boardlab/scrabble/game.py
      - src/boardlab/scrabble/rules.py
      - src/boardlab/scrabble/scoring.py
      - src/boardlab/scrabble/table.py
      - src/boardlab/core/archives.py
      - src/boardlab/core/base
      - src/boardlab/core/intervals.py
      - src/boardlab/core/logistic.py
      - src/boardlab/core/network.py
      - src/boardlab/core/tensors.py
      - src/boardlab/core/text.py
    outs:
      - outputs/scrabble/predictions
      - metrics/plots/scrabble: { cache: false }
    metrics:
      - metrics/scrabble.json: { cache: false }

  scrabble-submit:
    cmd: PYTHONPATH=src python -m boardlab.scrabble.stages.submit
    deps:
      - data/scrabble/clean
      - outputs/scrabble/predictions
      - metrics/scrabble.json
      - src/boardlab/scrabble/stages/submit.py
      - src/boardlab/scrabble/formats/submission.py
      - src/boardlab/scrabble/game.py
      - src/boardlab/scrabble/rules.py
      - src/boardlab/scrabble/scoring.py
      - src/boardlab/core/base
      - src/boardlab/core/intervals.py
      - src/boardlab/core/ranking.py
      - src/boardlab/core/tensors.py
    outs: [outputs/scrabble/submission.csv, outputs/scrabble/submission.json]

  cards:
    foreach: [tictactoe, go, scrabble]
    do:
      cmd: PYTHONPATH=src python -m boardlab.report.cards ${item}
      params:
        - trainer
        - ${item}.models
        - ${item}.split
      deps:
        - data/${item}/raw
        - models/${item}
        - metrics/${item}.json
        - src/boardlab/report/cards.py
        - src/boardlab/core/base
        - src/boardlab/core/network.py
        - src/boardlab/core/tensors.py
      outs:
        - models/cards/${item}

  report:
    cmd: PYTHONPATH=src python -m boardlab.report.page
    deps:
      - data/tictactoe/raw
      - data/tictactoe/clean
      - data/go/raw
      - data/go/clean
      - data/scrabble/raw
      - data/scrabble/clean
      - models/tictactoe
      - models/go
      - models/scrabble
      - outputs/tictactoe
      - outputs/go
      - outputs/scrabble
      - metrics
      - src/boardlab/report
      - src/boardlab/go/benchmark.py
      - src/boardlab/go/diagram.py
      - src/boardlab/go/embedder.py
      - src/boardlab/go/formats/charsets.py
      - src/boardlab/go/formats/columns.py
      - src/boardlab/go/formats/grammar.py
      - src/boardlab/go/formats/marks.py
      - src/boardlab/go/formats/properties.py
      - src/boardlab/go/formats/sgf.py
      - src/boardlab/go/formats/trees.py
      - src/boardlab/go/index.py
      - src/boardlab/go/projection.py
      - src/boardlab/go/record.py
      - src/boardlab/go/rules.py
      - src/boardlab/go/search.py
      - src/boardlab/core/archives.py
      - src/boardlab/core/base
      - src/boardlab/core/logistic.py
      - src/boardlab/core/network.py
      - src/boardlab/core/tensors.py
      - src/boardlab/core/text.py
    outs: [outputs/report.html]

plots:
  - tictactoe-reference-confusion:
      { template: confusion, x: x_wins, y: { metrics/plots/tictactoe/verdicts.csv: reference } }
  - metrics/plots/go/tsne_reference.csv:
      { template: conf/plots/kinds.json, x: x, y: y, title: "Go: t-SNE of reference's embedding" }
  - tictactoe-best-confusion:
      { template: confusion, x: x_wins, y: { metrics/plots/tictactoe/verdicts.csv: best } }
  - metrics/plots/go/tsne_best.csv:
      { template: conf/plots/kinds.json, x: x, y: y, title: "Go: t-SNE of best's embedding" }
  - metrics/plots/scrabble/rmse_by_turn.csv:
      { x: turn_number, y: [reference, best, rack_only, mean], y_label: RMSE, title: "Scrabble: RMSE by turn" }
  - models/go/reference/curves/plots/metrics/validation/loss.tsv:
      { x: step, y: loss, x_label: epoch, title: "go reference: validation loss" }
  - models/go/best/curves/plots/metrics/validation/loss.tsv:
      { x: step, y: loss, x_label: epoch, title: "go best: validation loss" }
  - models/scrabble/reference/curves/plots/metrics/validation/loss.tsv:
      { x: step, y: loss, x_label: epoch, title: "scrabble reference: validation loss" }
  - models/scrabble/best/curves/plots/metrics/validation/loss.tsv:
      { x: step, y: loss, x_label: epoch, title: "scrabble best: validation loss" }
