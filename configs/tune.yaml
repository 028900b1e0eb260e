trials: 50      # in all, for each fold; running the command again with more adds to the study
minutes: null   # stop searching after this long; the winner's training comes on top
workers: 1      # processes that share the study and the cores; with one, the search is repeatable
prune: true     # stop a trial that is worse than the median of earlier ones at the same epoch
metric: null    # the validation metric to optimise; null takes the one that selects epochs
defaults: true  # search each model's default space, as well as the ranges on the command line
seed: 0         # of the sampler
