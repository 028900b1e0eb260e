_target_: graphbench.data.sets.synthetic.generate
nodes: 1000        # with level=graph, in each graph
edges: null        # null gives five for each node
features: 16       # 0 gives a graph without features
classes: 4
homophily: 0.7     # share of edges drawn within a class; the others join any two nodes
skew: 0.5          # 0 gives even degrees, and values near 1 a few huge hubs
noise: 3.0         # spread of a node's features around its class's centre, whose own spread is 1
level: node        # what has the labels: node, edge (the greater class of its ends) or graph
graphs: 200        # how many, with level=graph
regression: false  # labels are numbers: the class, or the mean of an edge's two, plus a little noise
multilabel: false  # give each example two labels: flags, or numbers with regression=true
directed: false
weighted: false
seed: 0
meta:
  about: A generated graph of any size, with planted classes and heavy-tailed degrees
  task: auto
