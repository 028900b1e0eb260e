_target_: graphbench.data.sets.embedding.edge_list
directed: false  # true passes messages only along each link's direction
meta:
  about: 2,405 Wikipedia pages in 17 categories, joined by links; no features
  credit: Sen et al. 2008; Yang et al. 2015
  terms: its repository is under the MIT licence
  task: node_classification
  arguments: {edges: Wiki_edgelist.txt, lines: 17981, classes: Wiki_category.txt}
  folder: embedding/wiki
  url: https://github.com/thunlp/OpenNE/raw/master/data/wiki/
  files:
    Wiki_category.txt: 600541ba4563097b1e1796b6b0ffa110f17a0e71b1ac7e5c66dc11c512077774
    Wiki_edgelist.txt: 72fccd28e5a927a752b6fbf38c971884b0a783dd124c5e8e2c9e27ac7bdd84f5
