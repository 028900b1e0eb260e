_target_: graphbench.data.formats.tu.load
path: null        # the folder or zip that holds NAME_A.txt, NAME_graph_indicator.txt and the rest
attributes: true  # add the numbers of NAME_node_attributes.txt to the one-hot node labels
meta:
  about: Your own graphs in the TU format, as a folder or a zip
  task: auto
  inputs: [path]
