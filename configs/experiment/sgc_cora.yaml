# @package _global_
defaults:
  - override /dataset: cora
  - override /model: sgc
meta:
  about: SGC on Cora as in its paper
  published: {metric: accuracy, value: 0.81, split: public, source: "Wu et al. 2019, Table 2"}
seeds: 10
features: {scale: row}
model: {hops: 2}
# As in the paper, weight decay is chosen on validation accuracy; here among ten values from 1e-6 to 1e-4.
train: {epochs: 100, patience: null, monitor: last, lr: 0.2, weight_decay: 1.5e-5}
