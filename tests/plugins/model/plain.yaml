_target_: own_models.Plain
hidden: 16
