_target_: torch.optim.RMSprop
alpha: 0.99  # decay of the running square
momentum: 0.0
meta:
  about: RMSprop
  stackable: true
