"""Makes a small SONATA circuit of two populations, whose compartments can be worked out by hand."""

import json
import os

import h5py
import numpy as np

ASC = """("CellBody" (CellBody) (5 0 0 1) (0 5 0 1) (-5 0 0 1) (0 -5 0 1))
((Apical) (0 5 0 1) (0 %d 0 1))
((Axon) (0 -5 0 1) (0 -100 0 1) ((0 -200 0 1) | (9 -100 0 1)))
((Dendrite) (5 0 0 1) (35 0 0 1))
"""
HOC = """proc init() {
  geom_nseg_fixed(40)
  %s
}
proc geom_nseg_fixed() { chunkSize = $1
  forsec all { nseg = 1 + 2*int(L/chunkSize) } }
proc delete_axon() { create axon[2]  forsec axonal { L = 30  nseg = 1 } }
proc replace_axon() { L_target = 60  nseg_total = 10
  create axon[2]  forsec axonal { nseg = nseg_total/2 }
  create myelin[1]  myelin { L = 1000  nseg = 5 } }
"""


def write_sonata(cells=6, shapes=2):
    """In exc, cell i is at x = 100 i, has an apical dendrite of 100 or 50 µm, and is turned by 90° about z."""
    os.makedirs("shapes")
    for shape in range(shapes):
        open(f"shapes/m{shape}.asc", "w").write(ASC % (105 - shape % 2 * 50))
    open("shapes/myelin.hoc", "w").write(HOC % "replace_axon()")
    open("shapes/deleted.hoc", "w").write(HOC % "delete_axon()")
    index = np.arange(cells)
    with h5py.File("nodes.h5", "w") as file:
        exc, inh = file.create_group("nodes/exc/0"), file.create_group("nodes/inh/0")
        exc["@library/morphology"], exc["morphology"] = [f"m{shape}" for shape in range(shapes)], index % shapes
        exc["@library/model_template"], exc["model_template"] = ["hoc:myelin"], 0 * index
        exc["@library/mtype"], exc["mtype"], exc["layer"] = ["L5_TPC", "L2_PC"], index % 2, index
        for name, value in dict(x=100 * index, y=0, z=0, orientation_w=2, orientation_x=0, orientation_y=0, orientation_z=2).items():
            exc[name] = np.full(cells, value, "f4")
        inh["morphology"], inh["model_template"], inh["mtype"] = ["m0"], ["hoc:deleted"], ["L5_BC"]
        for name, value in dict(x=0, y=0, z=70, rotation_angle_xaxis=np.pi / 2, rotation_angle_yaxis=np.pi / 2).items():
            inh[name] = [value]
    components = {"biophysical_neuron_models_dir": "$SHAPES", "alternate_morphologies": {"neurolucida-asc": "$SHAPES"}}
    nodes = [
        {"nodes_file": "nodes.h5", "populations": {"exc": {}, "inh": {"type": "biophysical"}}},
        {"nodes_file": "absent.h5", "populations": {"input": {"type": "virtual"}}},
    ]
    config = dict(manifest={"$SHAPES": "./shapes"}, components=components, node_sets_file="sets.json", networks={"nodes": nodes})
    json.dump(config, open("circuit_config.json", "w"))
    sets = {
        "L5": {"mtype": {"$regex": "^L5"}, "layer": {"$gte": 2}},
        "Listed": {"population": "exc", "node_id": [1, 99]},
        "Both": ["L5", "Listed"],
        "Typo": {"mtpye": "L5_BC"},
        "Circle": ["Circle"],
    }
    json.dump(sets, open("sets.json", "w"))
    open("e.csv", "w").write("name,x,y,z,type\na,10,20,30,LineSource\nb,200,5,9,PointSource\n")


def write_report(name, sections_by_cell):
    with h5py.File(name, "w") as file:
        mapping = file.create_group("report/exc/mapping")
        mapping["node_ids"] = list(sections_by_cell)
        mapping["index_pointers"] = np.cumsum([0] + [len(ids) for ids in sections_by_cell.values()])
        mapping["element_ids"] = np.concatenate(list(sections_by_cell.values()))


def segments(name):
    return np.loadtxt(name, delimiter=",", skiprows=1, usecols=range(5))
