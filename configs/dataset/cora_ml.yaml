_target_: graphbench.data.sets.npz.load
directed: false  # true passes messages only along each link's direction
meta:
  about: 2,995 machine-learning papers in 7 topics, joined by citations
  credit: McCallum et al. 2000; Bojchevski and Günnemann 2018
  terms: its repository is under the MIT licence
  task: node_classification
  arguments: {file: cora_ml.npz}
  folder: attack
  url: https://github.com/danielzuegner/gnn-meta-attack/raw/master/data/
  files:
    cora_ml.npz: ffbe4e64857dc6bf38f1877e4312559a064df84b59d0f32f938717de5d5af0fd
