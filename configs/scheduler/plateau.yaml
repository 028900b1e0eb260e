_target_: torch.optim.lr_scheduler.ReduceLROnPlateau
factor: 0.5   # of each cut
patience: 10  # epochs without a lower validation loss before a cut
min_lr: 0.0
meta:
  about: Cut the learning rate when the validation loss stalls; seeds then train in turn
  positive: [factor]
