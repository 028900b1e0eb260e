_target_: graphbench.data.sets.synthetic.generate
nodes: 1000
edges: null        # null gives five for each node
features: 16       # 0 gives a graph without features
classes: 4
homophily: 0.7     # share of edges drawn within a class; the others join any two nodes
skew: 0.5          # 0 gives even degrees, and values near 1 a few huge hubs
noise: 3.0         # spread of a node's features around its class's centre, whose own spread is 1
multilabel: false  # give each node two labels, as flags
directed: false
weighted: false
seed: 0
meta:
  about: A generated graph of any size, with planted classes and heavy-tailed degrees
  task: node_classification
