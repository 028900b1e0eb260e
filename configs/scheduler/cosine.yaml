_target_: torch.optim.lr_scheduler.CosineAnnealingLR
T_max: ${train.epochs}  # epochs until the lowest rate
eta_min: 0.0            # the lowest rate
meta:
  about: Lower the learning rate along half a cosine
  stackable: true
  positive: [T_max]
