# @package _global_
defaults:
  - override /dataset: cora
  - override /model: appnp
meta:
  about: APPNP with its paper's settings, on Cora's public split, which the paper does not use
  published: {metric: accuracy, value: 0.837, split: public, source: "DGL's rerun on the public split; the paper has no such figure"}
seeds: 10
features: {scale: row}
model: {hidden: 64, layers: 2, dropout: 0.5, input_dropout: 0.5, edge_dropout: 0.5, hops: 10, alpha: 0.1}
train: {epochs: 1000, patience: 100, monitor: accuracy, lr: 0.01, weight_decay: 5.0e-3, decayed: [convs.0.weight]}
