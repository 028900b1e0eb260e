_target_: graphbench.data.sets.embedding.edge_list
meta:
  about: 399 airports of Europe in 4 levels of activity, joined by flights; no features
  credit: Ribeiro et al. 2017
  terms: MIT
  task: node_classification
  arguments: {edges: europe-airports.edgelist, lines: 5995, classes: labels-europe-airports.txt}
  folder: embedding/airports
  url: https://github.com/leoribeiro/struc2vec/raw/master/graph/
  files:
    europe-airports.edgelist: bd202178d0d1253c15bd3c9a22cc2a25f630244bbef9060bc30adbf0a5e130f6
    labels-europe-airports.txt: 92bace031cc02937ac9629d6c69387458e5d5016a7dab98490fbf33e392cec4e
