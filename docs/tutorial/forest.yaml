network:
  _target_: sklearn.ensemble.RandomForestClassifier
  n_estimators: 50
train:
  seed: 0
trials:
  folds: 5
  seeds: 1
  random_starts: 0
