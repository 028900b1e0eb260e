_target_: torch.optim.AdamW
betas: [0.9, 0.999]  # decay of the running mean and of the running square
eps: 1.0e-8
fused: true  # one pass over the weights
meta:
  about: Adam with decoupled weight decay
  stackable: true
