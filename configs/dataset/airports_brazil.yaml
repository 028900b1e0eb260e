_target_: graphbench.data.sets.embedding.edge_list
meta:
  about: 131 airports of Brazil in 4 levels of activity, joined by flights; no features
  credit: Ribeiro et al. 2017
  terms: MIT
  task: node_classification
  arguments: {edges: brazil-airports.edgelist, lines: 1074, classes: labels-brazil-airports.txt}
  folder: embedding/airports
  url: https://github.com/leoribeiro/struc2vec/raw/master/graph/
  files:
    brazil-airports.edgelist: 896b7bd460ad2da9160888d99bc9099ffe8ed7de3e410833889ea393831bcaa7
    labels-brazil-airports.txt: 8f9d19f10192fbaeb91dfb46dd7eae0fef28bfe1272d41ab96a4494a0d06785f
