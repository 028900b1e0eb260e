_target_: graphbench.models.convolutional.sgc.SGC
hops: 2  # propagation steps
meta:
  about: A linear model on smoothed features
  family: convolutional
  paper: Wu et al. 2019, arXiv:1902.07153
  interfaces: [node_encoder]
  sparse: true
  stackable: true
  settings: {train: {lr: 0.05}}
  search:
    train.lr: {low: 1.0e-3, high: 5.0e-2, log: true}
    train.weight_decay: {low: 1.0e-6, high: 1.0e-2, log: true}
    model.hops: [1, 2, 3, 4]
