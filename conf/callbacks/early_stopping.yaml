# @package trainer.callbacks
# boardlab configure +callbacks=early_stopping. It takes the place of each model's `patience`.
early_stopping:
  _target_: pytorch_lightning.callbacks.EarlyStopping
  monitor: validation/loss
  patience: 3
  min_delta: 0.0
