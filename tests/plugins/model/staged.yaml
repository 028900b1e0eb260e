_target_: own_models.Staged
hidden: 16
