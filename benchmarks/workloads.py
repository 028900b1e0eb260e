"""What is timed. A workload is a graphbench command line; its peers get the same data, architecture and settings."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Workload:
    name: str
    settings: str
    target: float  # the ratio to reach against the fastest peer
    peers: tuple[str, ...]  # set-ups to try, each a '+'-joined set of the options of the peer's module
    whole_process: bool = False  # compare start to exit, not the time of an epoch
    memory_limit: float | None = None  # GB
    training_only: bool = False  # leave the validation pass out of an epoch
    task: str = "node"  # the module of `peers/` that runs it

    @property
    def overrides(self) -> list[str]:
        """Unless the workload is a sweep or a search, every epoch runs."""
        words = [*self.settings.split(), "trainer=cpu"]
        return words if words[0] in ("-m", "tune") else [*words, "train.patience=null"]


_SPARSE = ("sparse", "sparse+csr", "dense+csr")
_DENSE = ("dense", "dense+csr")
_LARGE = (
    "dataset=synthetic dataset.nodes=169343 dataset.edges=1166243 dataset.features=128 dataset.classes=40 "
    "split.train=0.54 split.val=0.18 train.epochs=4"
)
_CORA_GCN = "experiment=gcn_cora model.bias=true train.decayed=['*'] train.monitor=accuracy train.epochs=200"
_CORA_LINK = "dataset=cora task=link_prediction model.hidden=128 model.dropout=0 train.epochs=100"


def _defaults(dataset: str, model: str, epochs: int) -> Workload:
    """A model as it comes, with nothing set but the number of epochs."""
    setups: dict[str, tuple[str, ...]] = {"mlp": ("sparse", "dense"), "sgc": ("dense+csr",), "graphsage": _SPARSE[1:]}
    peers = setups.get(model, _SPARSE)
    if dataset == "tolokers":  # its ten features are dense
        peers = tuple(dict.fromkeys(setup.replace("sparse", "dense") for setup in peers))
    return Workload(f"{dataset}-{model}", f"dataset={dataset} model={model} train.epochs={epochs}", 2, peers)


WORKLOADS = [
    Workload("cora-gcn", f"{_CORA_GCN} seeds=1", 3, ("sparse", "sparse+csr")),
    Workload("cora-gcn-100", f"{_CORA_GCN} seeds=100", 6, ("sparse+csr",), whole_process=True),
    Workload(
        "cora-gat", "experiment=gat_cora seeds=1 train.monitor=accuracy train.epochs=200", 3, ("sparse", "sparse+csr")
    ),
    Workload("large-gcn", f"{_LARGE} model=gcn model.layers=3 model.hidden=256", 4, ("dense+csr",)),
    Workload("large-gat", f"{_LARGE} model=gat model.heads=4 model.hidden=32", 6, _DENSE, memory_limit=1.5),
    Workload(
        "nci1-gin",
        "dataset=nci1 model=gin model.layers=5 model.hidden=64 train.batch_size=32 train.epochs=15",
        2,
        ("edges", "csr"),
        training_only=True,
        task="graph",
    ),
    Workload("cora-link", _CORA_LINK, 3, ("example",), task="link"),
    Workload("cora-link-expert", _CORA_LINK, 2, ("sparse", "sparse+csr"), task="link"),
    Workload(
        "grid",
        "-m model=gcn,gat,graphsage,appnp,sgc,mlp dataset=cora,citeseer",
        4,
        ("sparse", "sparse+csr"),
        whole_process=True,
    ),
    Workload(
        "search",
        "tune dataset=cora model=gcn model.skip=null tune.trials=50",
        4,
        ("sparse+csr",),
        whole_process=True,
        task="search",
    ),
    *(_defaults("cora", model, 200) for model in ("graphsage", "sgc", "appnp", "mlp")),
    *(_defaults("pubmed", model, 50) for model in ("gcn", "gat", "graphsage", "sgc", "appnp", "mlp")),
    *(_defaults("tolokers", model, 20) for model in ("gcn", "gat", "graphsage", "sgc", "appnp", "mlp")),
]
