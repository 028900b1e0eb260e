import base64
import io
import json

import pytest
from PIL import Image
from records import AWKWARD, store, write_curves


@pytest.fixture
def runs(tmp_path):
    """Two data sets and a small sweep. The newest run has an awkward name, and a picture of each kind."""
    folder = tmp_path / "runs"
    for step in range(6):
        record = store(folder, "gcn", [0.7, 0.72], [step / 10] * 2, settings={"train.lr": 0.01 * (step + 1)})
    write_curves(record, {0: [0.2, 0.4], 1: [0.4, 0.8, 0.9]})
    store(folder, "mlp", [0.5, 0.6, 0.7], dataset="texas", folds=3)
    record = store(folder, AWKWARD, [0.8, 0.82], overrides=[f"model={AWKWARD}"])
    write_curves(record, {0: [0.1, 0.2]})
    Image.new("RGB", (8, 8), "red").save(png := io.BytesIO(), "PNG")
    pictures = {
        "matrix": {"rows": [AWKWARD, "1"], "columns": [AWKWARD, "1"], "values": [[3, 1], [0, 4]], "row_label": AWKWARD},
        "points": {"x": [0, 1, 2], "y": [1, 0, 2], "groups": [AWKWARD, "b", None], "names": [AWKWARD, "n", "m"]},
        "lines": {"x_label": AWKWARD, "y_label": "y", "series": {AWKWARD: {"x": [0, 1], "y": [1, 2]}}},
        "table": {"columns": {AWKWARD: [AWKWARD], "score": [0.5]}},
        "graphs": {"graphs": [{"title": AWKWARD, "nodes": 3, "edges": [[0, 1]], "labels": [AWKWARD, "C", "O"]}]},
        "images": {"images": [{"title": AWKWARD, "png": base64.b64encode(png.getvalue()).decode()}]},
    }
    listed = [{"title": f"{kind} {AWKWARD}", "kind": kind} | rest for kind, rest in pictures.items()]
    (record.folder / "pictures.json").write_text(json.dumps(listed))
    return folder
