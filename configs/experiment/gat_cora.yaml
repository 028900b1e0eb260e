# @package _global_
defaults:
  - override /dataset: cora
  - override /model: gat
meta:
  about: GAT on Cora as in its paper
  published: {metric: accuracy, value: 0.83, split: public, source: "Veličković et al. 2018, Table 2"}
seeds: 10
features: {scale: row}
model: {hidden: 8, heads: 8, output_heads: 1, dropout: 0.6, input_dropout: 0.6, attention_dropout: 0.6}
# The authors watch both the loss and the accuracy, and keep an epoch at which both are at their best.
train: {epochs: 1000, patience: 100, monitor: loss, lr: 0.005, weight_decay: 5.0e-4}
