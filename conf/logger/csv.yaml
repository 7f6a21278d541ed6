# @package trainer.logger
# boardlab configure +logger=csv. The learning curves are written whatever loggers you add.
csv:
  _target_: pytorch_lightning.loggers.CSVLogger
  save_dir: outputs/logs
  name: csv
