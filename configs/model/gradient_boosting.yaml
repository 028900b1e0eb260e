_target_: graphbench.models.baselines.gradient_boosting.GradientBoosting
trees: 200      # the most boosting rounds
leaves: 31      # the most in each tree
shrinkage: 0.1  # learning rate
meta:
  about: scikit-learn's gradient boosting on the features alone, which shows whether the graph helps
  family: baseline
  interfaces: [node_predictor]
  sparse: true
  needs_features: true
  search:
    model.leaves: [7, 15, 31, 63]
    model.shrinkage: {low: 0.02, high: 0.3, log: true}
