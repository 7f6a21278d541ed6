# @package trainer.callbacks
# boardlab configure +callbacks=lr_monitor. The rates join the learning curves.
lr_monitor:
  _target_: pytorch_lightning.callbacks.LearningRateMonitor
  logging_interval: epoch
