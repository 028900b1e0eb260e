# @package _global_
defaults:
  - override /dataset: pubmed
  - override /model: gcn
meta:
  about: GCN on PubMed as in its paper
  published: {metric: accuracy, value: 0.79, split: public, source: "Kipf and Welling 2017, Table 2"}
seeds: 10
features: {scale: row}
model: {hidden: 16, layers: 2, dropout: 0.5, input_dropout: 0.5, bias: false}
train: {epochs: 200, patience: 10, monitor: loss, lr: 0.01, weight_decay: 5.0e-4, decayed: ["convs.0.*"]}
