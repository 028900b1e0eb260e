_target_: own_models.Plain
meta: {interfaces: [graph_generator]}
