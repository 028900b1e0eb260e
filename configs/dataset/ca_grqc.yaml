_target_: graphbench.data.sets.embedding.edge_list
meta:
  about: 5,242 authors in general relativity, joined by shared papers; no features or labels
  credit: Leskovec et al. 2007
  terms: none stated
  task: link_prediction
  arguments: {edges: ca-GrQc.txt, lines: 28980}
  folder: embedding
  url: https://snap.stanford.edu/data/
  files:
    ca-GrQc.txt: null
  served_as: {ca-GrQc.txt: ca-GrQc.txt.gz}
