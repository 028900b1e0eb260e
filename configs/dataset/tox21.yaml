defaults: [_moleculenet, _self_]
label: [NR-AR, NR-AR-LBD, NR-AhR, NR-Aromatase, NR-ER, NR-ER-LBD, NR-PPAR-gamma, SR-ARE, SR-ATAD5, SR-HSE, SR-MMP, SR-p53]  # the column to predict, or a list of them
meta:
  about: 7,823 molecules in 12 assays of toxicity, with missing labels
  credit: Tox21 Challenge 2014; Wu et al. 2018
  terms: none stated
  task: graph_classification
  settings: {split: {kind: random}}
  arguments: {file: tox21.csv.gz, id: mol_id}
  files: {tox21.csv.gz: null}
