defaults:
  - _self_
  - dataset: digits
  - task: null  # the data set's own
  - model: gcn
  - optimizer: adam
  - scheduler: constant
  - trainer: auto
  - logger: none
  - inherited: settings  # the task's and the model's `meta.settings`; config/compose.py supplies them
  - experiment: null

seed: 0              # the first seed; it decides initial weights and dropout, never the split
seeds: 1             # how many seeds
folds: 1             # how many splits: the data set's own if it has several, or else cross-validation folds
output_dir: outputs  # each run gets a folder of its own here
threads: null        # CPU threads; null leaves the choice to torch
stack: null          # seeds trained at once; null chooses by the model's size
rerun: false         # true makes a sweep train again what an identical run has already done
per_fold: null       # set by tune: for each fold, the settings that were chosen inside it

train:
  epochs: 500         # the most
  patience: 100       # stop after this many epochs without a better validation score; null never stops early
  monitor: null       # what selects the epoch: a metric, loss or last; null takes the task's own
  lr: 0.01
  weight_decay: 5.0e-4
  decayed: ["*"]      # patterns for the names of the parameters that weight decay acts on
  clip: null          # greatest length of the gradient
  batch_size: null    # for tasks that train on mini-batches
  class_weight: null  # balanced weighs each class by the inverse of its frequency
  save_every: 5       # seconds between the checkpoints that `resume` starts from

split:
  kind: auto       # public, given, random, time, group or scaffold; auto takes the first that the data offers
  seed: 0          # decides a random split, the same for every model
  index: null      # which of the data set's own splits; null is the first
  train: null      # shares of the labelled examples; the task has its own if none is set
  val: null        # with folds, a share of what is not tested: 0.1 unless set
  test: null
  per_class: null  # training examples of each class, in place of a share
  path: null       # a given split: an npz file with the arrays train, val and test

features:
  scale: auto     # auto: by each column's training statistics; row: each row sums to 1; none
  fallback: auto  # for a graph without features: degree, identity, or both where the nodes stay the same
