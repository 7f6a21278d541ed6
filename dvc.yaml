# The stages of three games. A stage with `foreach` runs once for each model in params.yaml.
#
# DVC does not follow imports, so `check` does. For each stage it writes outputs/code/<stage>: the
# digests of the files that the stage imports, or that its settings name.
# A model's folder holds its card, so `predict` depends on outputs/<game>/digests instead.
# `submit` depends on the folder, so that a run of one game ends with its cards.
# PYTHONPATH=src makes a queued experiment run its own copy of the code.
stages:
  check:
    cmd: PYTHONPATH=src python -m boardlab.settings.check
    deps: [conf, params.yaml, src]
    outs:
      - outputs/code: { persist: true }
      - params.lock: { cache: false, persist: true }

  tictactoe-download:
    cmd: PYTHONPATH=src python -m boardlab.tictactoe.stages.download
    params: [data.profile, data.tictactoe]
    deps: [outputs/code/tictactoe-download, "${data.tictactoe.boards.path}"]
    outs: [data/tictactoe/raw]

  tictactoe-clean:
    cmd: PYTHONPATH=src python -m boardlab.tictactoe.stages.clean
    params: [tictactoe.split]
    deps: [outputs/code/tictactoe-clean, data/tictactoe/raw]
    outs: [data/tictactoe/clean]

  tictactoe-encode:
    foreach: ${tictactoe.models}
    do:
      cmd: PYTHONPATH=src python -m boardlab.tictactoe.stages.encode ${key}
      deps: ["outputs/code/tictactoe-encode@${key}", data/tictactoe/clean]
      outs: ["data/tictactoe/tensors/${key}"]

  tictactoe-train:
    foreach: ${tictactoe.models}
    do:
      cmd:
        - PYTHONPATH=src python -m boardlab.report.outdated tictactoe ${key}
        - PYTHONPATH=src python -m boardlab.tictactoe.stages.train ${key}
      params:
        - trainer
        - tictactoe.models.${key}.network
        - tictactoe.models.${key}.train
        - tictactoe.models.${key}.trials
      deps: ["outputs/code/tictactoe-train@${key}", "data/tictactoe/tensors/${key}"]
      outs:
        - models/tictactoe/${key}/network
        - models/tictactoe/${key}/curves/metrics.json
        - outputs/tictactoe/margins/${key}
      plots:
        - models/tictactoe/${key}/curves/train_and_validation.csv: { template: conf/plots/curves.json }
        - models/tictactoe/${key}/curves/plots: { x: step, x_label: epoch }

  tictactoe-calibrate:
    foreach: ${tictactoe.models}
    do:
      cmd:
        - PYTHONPATH=src python -m boardlab.tictactoe.stages.calibrate ${key}
        - PYTHONPATH=src python -m boardlab.report.digests tictactoe ${key}
      deps:
        - outputs/code/tictactoe-calibrate@${key}
        - data/tictactoe/tensors/${key}
        - models/tictactoe/${key}/network
        - outputs/tictactoe/margins/${key}
      outs: ["models/tictactoe/${key}/calibration.json", "outputs/tictactoe/digests/${key}"]

  tictactoe-predict:
    cmd:
      - PYTHONPATH=src python -m boardlab.report.outdated tictactoe
      - PYTHONPATH=src python -m boardlab.tictactoe.stages.predict
      - PYTHONPATH=src python -m boardlab.report.headlines tictactoe
    params: [tictactoe.models]
    deps:
      - outputs/code/tictactoe-predict
      - data/tictactoe/clean
      - data/tictactoe/tensors
      - outputs/tictactoe/digests
      - outputs/tictactoe/margins
    outs:
      - outputs/tictactoe/predictions
      - metrics/plots/tictactoe: { cache: false }
      - metrics/tictactoe.json: { cache: false }
    metrics: [metrics/main/tictactoe: { cache: false }]

  tictactoe-card:
    foreach: ${tictactoe.models}
    do:
      cmd: PYTHONPATH=src python -m boardlab.report.cards tictactoe ${key}
      params: [trainer, "tictactoe.models.${key}", tictactoe.split]
      deps: [outputs/code/tictactoe-card, data/tictactoe/raw, "outputs/tictactoe/digests/${key}", metrics/tictactoe.json]
      outs: ["models/tictactoe/${key}/card.json"]

  tictactoe-submit:
    cmd: PYTHONPATH=src python -m boardlab.tictactoe.stages.submit
    deps:
      - outputs/code/tictactoe-submit
      - models/tictactoe
      - outputs/tictactoe/predictions
      - metrics/tictactoe.json
    outs: [outputs/tictactoe/submission.csv]

  go-download:
    cmd: PYTHONPATH=src python -m boardlab.go.stages.download
    params: [data.profile, data.go]
    deps:
      - outputs/code/go-download
      - ${data.go.games.path}
      - ${data.go.books.path}
      - ${data.go.gogameguru.path}
      - ${data.go.classes.path}
      - ${data.go.generated.path}
      - ${data.go.network.path}
      - ${data.go.classics.path}
    outs: [data/go/raw]

  go-clean:
    cmd: PYTHONPATH=src python -m boardlab.go.stages.clean
    params: [go.split, go.benchmark]
    deps: [outputs/code/go-clean, data/go/raw]
    outs: [data/go/clean]

  go-learn: # DVC's graph has no loops, so one stage runs every round: search, label, train, gate
    cmd: PYTHONPATH=src python -m boardlab.go.stages.learn
    params: [go.learn, trainer.accelerator, trainer.precision]
    deps: [outputs/code/go-learn, data/go/clean]
    outs: [data/go/lessons, metrics/plots/go-rounds.csv: { cache: false }]

  go-encode:
    foreach: ${go.models}
    do:
      cmd: PYTHONPATH=src python -m boardlab.go.stages.encode ${key}
      params: ["go.models.${key}.encoding"]
      deps: ["outputs/code/go-encode@${key}", data/go/clean, data/go/lessons]
      outs: ["data/go/tensors/${key}"]

  go-train:
    foreach: ${go.models}
    do:
      cmd:
        - PYTHONPATH=src python -m boardlab.report.outdated go ${key}
        - PYTHONPATH=src ${trainer.launcher} -m boardlab.go.stages.train ${key}
      params: [trainer, "go.models.${key}.network", "go.models.${key}.train"]
      deps: ["outputs/code/go-train@${key}", "data/go/tensors/${key}"]
      outs: ["models/go/${key}/network", "models/go/${key}/curves/metrics.json"]
      plots:
        - models/go/${key}/curves/train_and_validation.csv: { template: conf/plots/curves.json }
        - models/go/${key}/curves/plots: { x: step, x_label: epoch }

  go-calibrate:
    foreach: ${go.models}
    do:
      cmd:
        - PYTHONPATH=src python -m boardlab.go.stages.calibrate ${key}
        - PYTHONPATH=src python -m boardlab.report.digests go ${key}
      params: ["go.models.${key}.encoding", "go.models.${key}.calibrate"]
      deps:
        - outputs/code/go-calibrate@${key}
        - data/go/clean
        - data/go/tensors/${key}
        - models/go/${key}/network
      outs:
        - models/go/${key}/calibration.json
        - models/go/${key}/projection.safetensors
        - outputs/go/digests/${key}

  go-predict:
    cmd:
      - PYTHONPATH=src python -m boardlab.report.outdated go
      - PYTHONPATH=src python -m boardlab.go.stages.predict
      - PYTHONPATH=src python -m boardlab.report.headlines go
    params: [go.models]
    deps: [outputs/code/go-predict, data/go/clean, data/go/tensors, outputs/go/digests]
    outs:
      - outputs/go/predictions
      - metrics/go.json: { cache: false }
    metrics: [metrics/main/go: { cache: false }]
    plots:
      - metrics/plots/go: { cache: false, template: conf/plots/kinds.json, x: x, y: y }

  go-card:
    foreach: ${go.models}
    do:
      cmd: PYTHONPATH=src python -m boardlab.report.cards go ${key}
      params: [trainer, "go.models.${key}", go.split]
      deps: [outputs/code/go-card, data/go/raw, "outputs/go/digests/${key}", metrics/go.json]
      outs: ["models/go/${key}/card.json"]

  go-collect: # mines problems from the games, with each model that has `mine` settings
    foreach: ${go.models}
    do:
      cmd: PYTHONPATH=src python -m boardlab.go.stages.collect ${key}
      params: ["go.models.${key}"]
      deps: ["outputs/code/go-collect@${key}", data/go/raw, data/go/clean, "outputs/go/digests/${key}"]
      outs: ["outputs/go/mined/${key}"]

  go-adapt:
    cmd: PYTHONPATH=src python -m boardlab.go.stages.adapt
    params: [go.adapt]
    deps:
      - outputs/code/go-adapt
      - data/go-votes.jsonl
      - data/go/clean
      - outputs/go/digests
      - outputs/go/predictions
      - outputs/go/mined
      - metrics/go.json
    outs: [outputs/go/adapted]

  go-submit:
    cmd: PYTHONPATH=src python -m boardlab.go.stages.submit
    params: [go.serve]
    deps: [outputs/code/go-submit, data/go/clean, models/go, outputs/go/adapted, outputs/go/mined]
    outs: [outputs/go/index]

  scrabble-download:
    cmd: PYTHONPATH=src python -m boardlab.scrabble.stages.download
    params: [data.profile, data.scrabble]
    deps:
      - outputs/code/scrabble-download
      - ${data.scrabble.competition.path}
      - ${data.scrabble.club.path}
      - ${data.scrabble.tournament.path}
      - ${data.scrabble.words.path}
      - ${data.scrabble.american.path}
      - ${data.scrabble.vetted.path}
      - ${data.scrabble.common.path}
      - ${data.scrabble.spelling.path}
      - ${data.scrabble.leaves.path}
      - ${data.scrabble.lexicons.path}
    outs: [data/scrabble/raw]

  scrabble-clean:
    cmd: PYTHONPATH=src python -m boardlab.scrabble.stages.clean
    params: [scrabble.split]
    deps: [outputs/code/scrabble-clean, data/scrabble/raw]
    outs: [data/scrabble/clean]

  scrabble-leaves:
    cmd: PYTHONPATH=src python -m boardlab.scrabble.stages.leaves
    params: [scrabble.leaves]
    deps: [outputs/code/scrabble-leaves, data/scrabble/clean/words/strict-american.txt]
    outs: [data/scrabble/leaves]

  scrabble-encode:
    foreach: ${scrabble.models}
    do:
      cmd: PYTHONPATH=src python -m boardlab.scrabble.stages.encode ${key}
      params: ["scrabble.models.${key}.encoding"]
      deps: ["outputs/code/scrabble-encode@${key}", data/scrabble/clean, data/scrabble/leaves]
      outs: ["data/scrabble/tensors/${key}"]

  scrabble-train:
    foreach: ${scrabble.models}
    do:
      cmd:
        - PYTHONPATH=src python -m boardlab.report.outdated scrabble ${key}
        - PYTHONPATH=src ${trainer.launcher} -m boardlab.scrabble.stages.train ${key}
      params: [trainer, "scrabble.models.${key}.network", "scrabble.models.${key}.train"]
      deps: ["outputs/code/scrabble-train@${key}", "data/scrabble/tensors/${key}"]
      outs: ["models/scrabble/${key}/network", "models/scrabble/${key}/curves/metrics.json"]
      plots:
        - models/scrabble/${key}/curves/train_and_validation.csv: { template: conf/plots/curves.json }
        - models/scrabble/${key}/curves/plots: { x: step, x_label: epoch }

  scrabble-calibrate:
    foreach: ${scrabble.models}
    do:
      cmd:
        - PYTHONPATH=src python -m boardlab.scrabble.stages.calibrate ${key}
        - PYTHONPATH=src python -m boardlab.report.digests scrabble ${key}
      params: ["scrabble.models.${key}.encoding", "scrabble.models.${key}.calibrate"]
      deps:
        - outputs/code/scrabble-calibrate@${key}
        - data/scrabble/clean
        - data/scrabble/leaves
        - data/scrabble/tensors/${key}
        - models/scrabble/${key}/network
      outs:
        - models/scrabble/${key}/calibration.json
        - models/scrabble/${key}/resources
        - outputs/scrabble/digests/${key}

  scrabble-predict:
    cmd:
      - PYTHONPATH=src python -m boardlab.report.outdated scrabble
      - PYTHONPATH=src python -m boardlab.scrabble.stages.predict
      - PYTHONPATH=src python -m boardlab.report.headlines scrabble
    params: [scrabble.models]
    deps:
      - outputs/code/scrabble-predict
      - data/scrabble/clean
      - data/scrabble/leaves
      - data/scrabble/tensors
      - outputs/scrabble/digests
    outs:
      - outputs/scrabble/predictions
      - metrics/plots/scrabble: { cache: false }
      - metrics/scrabble.json: { cache: false }
    metrics: [metrics/main/scrabble: { cache: false }]

  scrabble-card:
    foreach: ${scrabble.models}
    do:
      cmd: PYTHONPATH=src python -m boardlab.report.cards scrabble ${key}
      params: [trainer, "scrabble.models.${key}", scrabble.split]
      deps: [outputs/code/scrabble-card, data/scrabble/raw, "outputs/scrabble/digests/${key}", metrics/scrabble.json]
      outs: ["models/scrabble/${key}/card.json"]

  scrabble-submit:
    cmd: PYTHONPATH=src python -m boardlab.scrabble.stages.submit
    deps:
      - outputs/code/scrabble-submit
      - data/scrabble/clean
      - models/scrabble
      - outputs/scrabble/predictions
      - metrics/scrabble.json
    outs: [outputs/scrabble/submission.csv, outputs/scrabble/submission.json]

  report:
    cmd: PYTHONPATH=src python -m boardlab.report.page
    deps: [outputs/code/report, metrics,
           data/tictactoe/raw, data/tictactoe/clean, models/tictactoe, outputs/tictactoe,
           data/go/raw, data/go/clean, models/go, outputs/go,
           data/scrabble/raw, data/scrabble/clean, models/scrabble, outputs/scrabble]
    outs: [outputs/report.html]

artifacts:
  tictactoe-reference: { type: model, path: models/tictactoe/reference }
  tictactoe-best: { type: model, path: models/tictactoe/best }
  go-reference: { type: model, path: models/go/reference }
  go-best: { type: model, path: models/go/best }
  scrabble-reference: { type: model, path: models/scrabble/reference }
  scrabble-best: { type: model, path: models/scrabble/best }
  scrabble-hgb: { type: model, path: models/scrabble/hgb }
  go-reader: { type: model, path: models/go/reader }
  go-index: { type: dataset, path: outputs/go/index }

plots:
  - tictactoe-reference-confusion:
      { template: confusion, x: x_wins, y: { metrics/plots/tictactoe/verdicts.csv: reference } }
  - tictactoe-best-confusion:
      { template: confusion, x: x_wins, y: { metrics/plots/tictactoe/verdicts.csv: best } }
  - go-rounds:
      { x: round, y: { metrics/plots/go-rounds.csv: [first_move, first_move_searched, visits_on_right_moves, without_lessons] }, y_label: on validation }
  - metrics/plots/scrabble/rmse_by_turn.csv:
      { x: turn_number, y: [reference, best, hgb, rack_only, mean], y_label: RMSE, title: "Scrabble: RMSE by turn" }
