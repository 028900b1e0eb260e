_target_: graphbench.data.sets.tu.load
meta:
  terms: none stated
  task: graph_classification
  folder: tu
  url: https://www.chrsmrrs.com/graphkerneldatasets/
