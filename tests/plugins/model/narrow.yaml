defaults: [gcn, _self_]
hidden: 7
