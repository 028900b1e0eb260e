_target_: graphbench.data.sets.npz.load
meta:
  about: 11,758 crowd workers, banned or not, joined by shared tasks; 10 public splits
  credit: Platonov et al. 2023
  terms: MIT
  task: node_classification
  arguments: {file: tolokers.npz}
  folder: large
  url: https://github.com/yandex-research/heterophilous-graphs/raw/main/data/
  files:
    tolokers.npz: dacf3ac94cec53d03cd2adb5255c08b33dee1656c33ca8164a464bd9450a1667
