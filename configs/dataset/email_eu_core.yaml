_target_: graphbench.data.sets.embedding.edge_list
directed: false  # true passes messages only along each link's direction
meta:
  about: 1,005 researchers in 42 departments, joined by e-mail; no features
  credit: Yin et al. 2017
  terms: none stated
  task: node_classification
  arguments: {edges: email-Eu-core.txt.gz, lines: 25571, classes: email-Eu-core-department-labels.txt}
  folder: embedding/email-eu-core
  url: https://snap.stanford.edu/data/
  files:
    email-Eu-core.txt.gz: null
    email-Eu-core-department-labels.txt: null
  served_as: {email-Eu-core-department-labels.txt: email-Eu-core-department-labels.txt.gz}
