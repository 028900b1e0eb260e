_target_: graphbench.data.sets.embedded.karate
weighted: false  # weigh each tie by the number of settings in which the two met
meta:
  about: 34 members of a club that split in two; no features; needs no network
  credit: Zachary 1977, as shipped with networkx
  task: node_classification
