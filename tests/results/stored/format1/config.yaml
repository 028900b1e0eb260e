seed: 0
seeds: 2
folds: 1
output_dir: outputs
threads: null
stack: null
per_fold: null
train:
  epochs: 20
  patience: 100
  monitor: null
  lr: 0.01
  weight_decay: 0.0005
  decayed:
  - '*'
  clip: null
  batch_size: null
  class_weight: null
  save_every: 5
split:
  kind: auto
  seed: 0
  index: null
  train: null
  val: null
  test: null
  per_class: null
  path: null
features:
  scale: auto
  fallback: auto
dataset:
  name: memory
  label: club
  features: null
  ignore: null
  weight: null
  directed: null
  label_type: auto
  missing: null
  categories: null
  text: null
  split: null
  time: null
  group: null
  dates: null
task:
  name: node_classification
  inductive: null
model:
  name: gcn
  hidden: 4
  layers: 2
  dropout: 0.5
  input_dropout: 0.0
  activation: relu
  norm: null
  skip: null
  head: false
  bias: true
optimizer:
  name: adam
  betas:
  - 0.9
  - 0.999
  eps: 1.0e-08
  fused: true
scheduler:
  name: constant
trainer:
  name: auto
  accelerator: auto
  devices: 1
  precision: 32-true
  deterministic: null
  detect_anomaly: false
  profiler: null
