_target_: graphbench.data.objects.missing
meta:
  about: A graph passed from Python, as in graphbench.run(dataset=graph)
  task: node_classification
  cached: false
