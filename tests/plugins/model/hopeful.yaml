defaults: [plain, _self_]
meta: {stackable: true}
