_target_: graphbench.data.sets.embedding.edge_list
meta:
  about: 1,190 airports of the USA in 4 levels of activity, joined by flights; no features
  credit: Ribeiro et al. 2017
  terms: MIT
  task: node_classification
  arguments: {edges: usa-airports.edgelist, lines: 13599, classes: labels-usa-airports.txt}
  folder: embedding/airports
  url: https://github.com/leoribeiro/struc2vec/raw/master/graph/
  files:
    usa-airports.edgelist: c73fec3eef27ed6d6ef4d8dfa7fd1604b959601a38d399eeaa1f87e8d8d58fc0
    labels-usa-airports.txt: d4062ff3b3a67c3ae72b581bb68228433223e35d6f0b2d41844d197ad3772195
