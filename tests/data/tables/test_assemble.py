import json

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import dataset

from graphbench.data.tables.assemble import assemble
from graphbench.data.tables.read import read_pair
from graphbench.data.tables.roles import Roles
from graphbench.errors import ConfigError, DataError

EDGES = "source,target\na,b\nb,c\n"
NODES = "id,age,kind\na,31,x\nb,45,y\nc,27,\n"


def pairs(data):
    ids = data.node.ids.tolist()
    return [(ids[source], ids[target]) for source, target in data.edges.T]


def kinds(rows):
    return {column.name: column.kind for column in rows.columns}


def test_ids_come_back_unchanged_and_from_the_cache(load):
    listed = [("007", "7"), ("NA", "Zoë"), ("#tag", "1000000000000"), ("1.0", "null")]
    text = "src,dst\n" + "".join(f"{source},{target}\n" for source, target in listed)
    first, cached = load(text), load(text)
    assert pairs(first) == pairs(cached) == listed
    assert (cached.num_nodes, cached.notes) == (8, first.notes)


def test_number_cells_match_ids_in_text(tmp_path, load):
    pq.write_table(pa.table({"from": [1.0, 2.0], "to": [2, 10**12]}), tmp_path / "p")
    data = load((tmp_path / "p").read_bytes(), "node_id\n2\n1\n1000000000000\n", name="e.parquet")
    assert pairs(data) == [("1", "2"), ("2", "1000000000000")]


def test_gephi(load):
    edges = "Source,Target,Type,Id,Label,timeset,Weight\n0,1,Directed,0,,,2.0\n1,2,Directed,1,,,1.0\n"
    data = load(edges, "Id,Label,timeset,age\n0,Ann,,31\n1,Bob,,45\n2,Cy,,27\n")
    assert (data.directed, data.weights.tolist(), data.labels) == (True, [2, 1], None)
    assert (kinds(data.node), kinds(data.edge)) == ({"age": "number"}, {})
    assert not load(edges, options="directed=false").directed
    with pytest.raises(DataError, match=r"line 3: .*both directed and undirected"):
        load(edges.replace("Directed", "Undirected", 1))


def test_neo4j(load):
    nodes = "born:int,personId:ID(P),zip:string,x:IGNORE,:LABEL\n1960,a,10,1,Actor\n1970,b,10,2,Critic\n"
    data = load(":START_ID(P),role,:END_ID(P),:TYPE\na,r,b,KNOWS\nb,r,a,KNOWS\n", nodes, "label=LABEL")
    assert (pairs(data)[0], data.labels.names) == (("a", "b"), ["Actor", "Critic"])
    assert kinds(data.node) == {"born:int": "number", "zip:string": "category"}
    with pytest.raises(DataError, match=r"line 2: .*two id spaces"):
        load(":START_ID(User),:END_ID(Film)\n1,1\n")


def test_neo4j_export_in_one_file(load):
    data = load("_id,_labels,age,_start,_end,_type\n0,:A,31,,,\n1,:B,45,,,\n,,,1,0,KNOWS\n", options="label=labels")
    assert (pairs(data), data.labels.names, kinds(data.node)) == ([("1", "0")], [":A", ":B"], {"age": "number"})


def test_snap_and_konect(load):
    snap = "# Directed graph: g.txt\n# FromNodeId\tToNodeId\n1\t2\n"
    assert load(snap, name="g.txt").directed and not load(snap + "2\t1\n", name="g.txt").directed
    data = load("% sym positive\n1 2 3 1200000000\n2 3 1 1300000000\n", name="out.g")
    assert (data.weights.tolist(), data.edge.times.tolist()) == ([3, 1], [1.2e9, 1.3e9])
    assert load("1 2 1200000000\n", name="g.txt").weights is None


def test_every_column_can_be_named(load):
    nodes = "when,2020,who,part,site,note\n2,x,a,train,s,1\n1,y,b,test,t,1\n"
    options = "source=q target=p weight=n id=who label=2020 time=when split=part group=site ignore=[note]"
    data = load("n,p,q\n4,a,b\n", nodes, options)
    assert (pairs(data), data.weights.tolist(), data.node.columns) == ([("b", "a")], [4], [])
    own = data.node
    assert (own.times.tolist(), own.splits.tolist(), own.groups.tolist()) == ([2, 1], [[1, 3]], [0, 1])


def test_masks_are_a_split(load):
    data = load(EDGES, "id,y,train_mask,test_mask\na,0,True,False\nb,1,0,1\nc,1,0,0\n", "label=y")
    assert (data.node.splits.tolist(), data.node.columns) == ([[1, 3, 0]], [])


def test_an_unnamed_label_is_neither_label_nor_feature(load):
    data = load(EDGES, NODES.replace("kind", "Class"))
    assert (data.labels, kinds(data.node)) == (None, {"age": "number"})
    assert any("dataset.label=Class" in note for note in data.notes)
    assert list(kinds(load(EDGES, "id,x,y\na,1,2\nb,3,1\nc,2,2\n").node)) == ["x", "y"]


def test_an_edge_label_is_never_the_weight(load):
    edges = "source,target,weight,fee\na,b,-1.5,3\nb,c,2,4\n"
    data = load(edges, options="label=weight")
    assert (data.labels.level, data.weights, kinds(data.edge)) == ("edge", None, {"fee": "number"})
    with pytest.raises(DataError, match=r"line 2: .*negative.*dataset.label=weight"):
        load(edges)
    with pytest.raises(ConfigError, match="cannot be both"):
        load(edges, options="label=weight weight=weight")


def test_a_node_feature_called_weight_leaves_the_edges_theirs(load):
    data = load("source,target,weight\na,b,2\n", NODES.replace("age", "weight"), "features=[weight]")
    assert (kinds(data.node), data.weights.tolist()) == ({"weight": "number"}, [2])


def test_notes_count_what_is_merged_and_unlabelled(load):
    notes = " ".join(load("source,target\na,b\na,b\nb,a\nc,c\n", NODES, "label=kind").notes)
    for part in ("1 repeated edge", "1 edge listed both ways", "1 self-loop", "2 nodes labelled, 1 unlabelled"):
        assert part in notes
    assert "look alike" in " ".join(load("source,target\n1,2.0\n2,3.0\n").notes)


GRAPH_EDGES = "graph_id,source,target\nh,1,2\ng,2,1\n"
GRAPH_NODES = "graph_id,id,x,y,split\ng,1,10,a,train\nh,1,20,b,test\ng,2,30,,train\nh,2,40,b,test\nk,1,50,,\n"


def test_a_graph_id_gives_many_graphs(load):
    data = load(GRAPH_EDGES, GRAPH_NODES, "label=y")
    assert (data.graph.ids.tolist(), data.graph_index.tolist()) == (["g", "h", "k"], [0, 0, 1, 1, 2])
    assert (data.node.ids.tolist(), data.edges.T.tolist()) == (["1", "2", "1", "2", "1"], [[2, 3], [1, 0]])
    assert data.node.columns[0].values.tolist() == [10, 30, 20, 40, 50]
    assert (data.labels.level, data.labels.values.tolist()) == ("graph", [0, 1, -1])
    assert data.graph.splits.tolist() == [[1, 3, 0]]
    assert load(GRAPH_EDGES, GRAPH_NODES, "label=x").labels.level == "node"


def test_one_table_of_graph_ids_is_enough_for_distinct_nodes(load):
    assert load("source,target\na,c\n", "id,graph\na,g\nb,h\nc,g\n").edges.T.tolist() == [[0, 1]]
    assert load("source,target,graph\na,b,g\nc,c,h\n", "id\nc\na\nb\n").node.ids.tolist() == list("abc")
    assert load("source,target,graph,y\n1,2,g,0.5\n1,2,h,1.5\n", options="label=y").labels.level == "graph"


@pytest.mark.parametrize(
    ("edges", "nodes", "options", "message"),
    [
        (EDGES + "\nc,d\n", NODES, "", r"edges.csv, line 5: node 'd' is not in .*nodes.csv"),
        (EDGES, NODES + "b,1,x\n", "", "nodes.csv, line 5: the node id 'b' is repeated from line 3"),
        (EDGES + "c,\n", None, "", "edges.csv, line 4: the target .* is missing"),
        (EDGES, NODES, "label=knid", "no column 'knid' for dataset.label. Did you mean kind"),
        (EDGES, NODES, "ignore=[nothing]", "no column 'nothing' for dataset.ignore"),
        (EDGES, "age,size\n31,1\n", "", "nodes.csv: the column of node ids is missing"),
        ("source,weight\na,1\n", None, "", "dataset.source=COLUMN dataset.target=COLUMN"),
        ("n,buyer,seller\n1,a,b\n2,b,c\n", None, "", "dataset.source=COLUMN"),
        ("userId,movieId\n1,1\n", None, "", "share ids"),
        (EDGES, NODES.replace("45", "inf"), "", "nodes.csv, line 3: column 'age' is infinite"),
        (EDGES, NODES + "d,old,x\n", "", r"line 5: 'old' .* dataset.categories=\[age\]"),
        (EDGES, "id,split\na,0\nb,1\nc,2\n", "", "line 2: '0' in column 'split'"),
        ("source,target,split\na,b,train\nb,c,test\n", NODES, "label=kind", "not in the node table"),
        (GRAPH_EDGES + "k,1,2\n", GRAPH_NODES, "", "line 4: node '2' of graph 'k'"),
        (GRAPH_EDGES, GRAPH_NODES.replace(",,train", ",,test"), "label=y", "not one for each graph"),
        ("source,target\n1,2\n", GRAPH_NODES, "", "edges.csv has no column 'graph_id'"),
        (EDGES, "id,graph\na,g\nb,g\nc,h\n", "", "line 3: this edge joins the graphs 'g' and 'h'"),
        (EDGES, "id,graph\na,g\nb,g\n", "", "line 3: node 'c'"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_bad_input_is_located(load, edges, nodes, options, message):
    with pytest.raises(DataError, match=message):
        load(edges, nodes, options)


@pytest.mark.parametrize("options", ["id=a", "label_type=values", "path=."])
def test_an_option_without_effect_is_refused(load, monkeypatch, tmp_path, options):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ConfigError, match=f"dataset.{options.partition('=')[0]}"):
        load(EDGES, options=options)


def test_new_files_are_read_as_the_training_files_were(write):
    roles = Roles(label="target", split="part", ignore=["graph"])

    def read(edges, nodes, reading=None):
        return assemble(*read_pair(write("e.csv", edges), write("n.csv", nodes), [], None, None), roles, reading)

    edges = "source,target,weight,type\na,b,2,Directed\n"
    nodes = "id,age,city,target,part,graph\na,1,Oslo,x,train,1\nb,2,Oslo,y,test,2\n"
    reading = json.loads(json.dumps(read(edges, nodes).reading))
    new = read("source,target,Weight\np,q,3\n", "CITY,id,age,graph\n1,p,,1\n2,q,,2\n", reading)
    assert kinds(new.node) == {"age": "number", "city": "category"}
    assert (new.labels, new.directed, new.weights.tolist(), new.graph_index) == (None, True, [3], None)
    assert np.isnan(new.node.columns[0].values).all()
    with pytest.raises(DataError, match="no column 'city'"):
        read(edges, "id,age\na,1\nb,2\n", reading)
    with pytest.raises(DataError, match="line 2: 'old' in column 'age'"):
        read(edges, "id,age,city\na,old,x\nb,young,y\n", reading)
    with pytest.raises(DataError, match="no column 'weight'"):
        read("source,target\na,b\n", nodes, reading)


def test_public_lists(mirror):
    folder = mirror / "embedding"
    assert dataset(f"dataset=files dataset.edges={folder}/ca-GrQc.txt").counts()["edges"] == 14484
    wiki = f"dataset.edges={folder}/wiki/Wiki_edgelist.txt dataset.nodes={folder}/wiki/Wiki_category.txt"
    data = dataset(f"dataset=files {wiki} dataset.label=2")
    assert (data.num_nodes, len(data.labels.names)) == (2405, 17)
