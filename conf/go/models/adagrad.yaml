# `reference` with the original's recipe: Keras' default Adagrad, for 20 epochs.
#   boardlab configure go/models@go.models.reference=adagrad
defaults: [reference, _self_]

train:
  epochs: 20
  optimizer:
    _target_: torch.optim.Adagrad
    lr: 0.001
    initial_accumulator_value: 0.1
    eps: 1.0e-7
    fused: null
  schedule: constant
