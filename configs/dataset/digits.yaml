_target_: graphbench.data.sets.embedded.digits
neighbours: 10  # each image is joined to this many nearest ones
meta:
  about: 1,797 handwritten digits as a nearest-neighbour graph; needs no network
  credit: Alpaydin and Kaynak 1998, as shipped with scikit-learn
  task: node_classification
