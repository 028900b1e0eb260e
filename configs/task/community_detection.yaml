_target_: graphbench.tasks.communities.CommunityDetection
communities: null  # the most that an encoder may form; null is the number of classes, or up to 16 without labels
balance: 1.0       # weight of the penalty on communities of unequal size
meta:
  about: Divide a graph into communities, without labels
  accepts: [node_encoder, partitioner]
  settings: {train: {epochs: 300, patience: 50, weight_decay: 0.0}}
