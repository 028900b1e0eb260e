_target_: graphbench.data.sets.embedding.edge_list
meta:
  about: 3,890 human proteins with 50 labels, joined by interactions; no features; not GraphSAGE's PPI
  credit: Grover and Leskovec 2016
  terms: its repository is under the MIT licence
  task: node_classification
  arguments: {edges: PPI.ungraph, lines: 38739, flags: PPI.cmty}
  folder: embedding/ppi-homo-sapiens
  url: https://github.com/THUDM/ProNE/raw/master/data/
  files:
    PPI.cmty: d57a61e7cc5c46acafdd370c5126a2a5c57cb23f1a84ed1d0877f20149c90637
    PPI.ungraph: 853faf8f8f9705d0ccf2f12db80277cc779ccef04ba6a8703671138dca76796a
