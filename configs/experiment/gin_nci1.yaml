# @package _global_
defaults:
  - override /dataset: nci1
  - override /model: gin
meta:
  about: GIN on NCI1 in ten folds with inner validation; reduced from the paper's 17,500 steps and rate schedule
  published: {metric: accuracy, value: 0.800, split: 10 folds, source: "Errica et al. 2020, who select on validation data; the paper's 0.827 does not"}
folds: 10
model: {hidden: 64, layers: 4}
train: {epochs: 100, patience: 50, lr: 0.003, batch_size: 32}
