"""`graphbench tune` for a GCN, with PyG and Optuna: the same space, sampler and pruner, and then the winner's seeds."""

import optuna

from benchmarks.peers import harness, node


def main() -> None:
    ((base, arrays),), options = harness.inputs()
    data = dict(arrays)
    optuna.logging.set_verbosity(optuna.logging.ERROR)

    def config_of(trial: optuna.trial.BaseTrial) -> harness.Config:
        config = base | {"model": dict(base["model"]), "train": dict(base["train"])}
        for key, values in base["search"].items():
            group, option = key.split(".")
            drawn = (
                trial.suggest_categorical(key, values)
                if isinstance(values, list)
                else trial.suggest_float(key, **values)
            )
            config[group][option] = drawn
        return config

    def objective(trial: optuna.Trial) -> float:
        def watch(epoch: int, best: float) -> None:
            if epoch in (20, 40, 80, 160, 320):
                trial.report(best, epoch)
                if trial.should_prune():
                    raise optuna.TrialPruned

        config = config_of(trial)
        return harness.Timer().fit(node.program(config, data, options), config["train"], 0, watch)[0]

    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=0))
    study.optimize(objective, base["trials"])
    harness.run(node.program, [(config_of(study.best_trial), data)], options)


if __name__ == "__main__":
    main()
