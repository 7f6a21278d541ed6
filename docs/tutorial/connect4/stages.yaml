  connect4-download:
    cmd: PYTHONPATH=src python -m boardlab.connect4.stages.download
    params: [data.profile, data.connect4]
    deps: [outputs/code/connect4-download, "${data.connect4.games.path}"]
    outs: [data/connect4/raw]

  connect4-clean:
    cmd: PYTHONPATH=src python -m boardlab.connect4.stages.clean
    params: [connect4.split]
    deps: [outputs/code/connect4-clean, data/connect4/raw]
    outs: [data/connect4/clean]

  connect4-encode:
    foreach: ${connect4.models}
    do:
      cmd: PYTHONPATH=src python -m boardlab.connect4.stages.encode ${key}
      deps: ["outputs/code/connect4-encode@${key}", data/connect4/clean]
      outs: ["data/connect4/tensors/${key}"]

  connect4-train:
    foreach: ${connect4.models}
    do:
      cmd:
        - PYTHONPATH=src python -m boardlab.report.outdated connect4 ${key}
        - PYTHONPATH=src python -m boardlab.connect4.stages.train ${key}
      params:
        - trainer
        - connect4.models.${key}.network
        - connect4.models.${key}.train
      deps: ["outputs/code/connect4-train@${key}", "data/connect4/tensors/${key}"]
      outs: ["models/connect4/${key}/network", "models/connect4/${key}/curves/metrics.json"]
      plots:
        - models/connect4/${key}/curves/train_and_validation.csv: { template: conf/plots/curves.json }
        - models/connect4/${key}/curves/plots: { x: step, x_label: epoch }

  connect4-calibrate:
    foreach: ${connect4.models}
    do:
      cmd:
        - PYTHONPATH=src python -m boardlab.connect4.stages.calibrate ${key}
        - PYTHONPATH=src python -m boardlab.report.digests connect4 ${key}
      deps:
        - outputs/code/connect4-calibrate@${key}
        - data/connect4/tensors/${key}
        - models/connect4/${key}/network
      outs: ["models/connect4/${key}/calibration.json", "outputs/connect4/digests/${key}"]

  connect4-predict:
    cmd:
      - PYTHONPATH=src python -m boardlab.report.outdated connect4
      - PYTHONPATH=src python -m boardlab.connect4.stages.predict
      - PYTHONPATH=src python -m boardlab.report.headlines connect4
    params: [connect4.models]
    deps:
      - outputs/code/connect4-predict
      - data/connect4/clean
      - data/connect4/tensors
      - outputs/connect4/digests
    outs:
      - outputs/connect4/predictions
      - metrics/connect4.json: { cache: false }
    metrics:
      - metrics/main/connect4: { cache: false }

  connect4-card:
    foreach: ${connect4.models}
    do:
      cmd: PYTHONPATH=src python -m boardlab.report.cards connect4 ${key}
      params: [trainer, "connect4.models.${key}", connect4.split]
      deps: [outputs/code/connect4-card, data/connect4/raw, "outputs/connect4/digests/${key}", metrics/connect4.json]
      outs: ["models/connect4/${key}/card.json"]

  connect4-submit:
    cmd: PYTHONPATH=src python -m boardlab.connect4.stages.submit
    deps:
      - outputs/code/connect4-submit
      - models/connect4
      - outputs/connect4/predictions
      - metrics/connect4.json
    outs: [outputs/connect4/submission.csv]

