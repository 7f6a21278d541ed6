# @package _global_
# One short epoch on the CPU, stopping at the operation that first makes a NaN.
#   boardlab configure +debug=default, and to go back: boardlab configure '~debug'
trainer:
  accelerator: cpu
  precision: 32-true
  max_epochs: 1
  limit_train_batches: 10
  limit_val_batches: 2
  detect_anomaly: true
