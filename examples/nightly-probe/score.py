"""Scores a probe of four contacts by how strongly it hears the quietest cell, and names its electrodes."""
import csv
import json
import math
import sys

place = json.load(sys.stdin)
contacts = [(place["x"], 30, place["depth"] + 25 * i) for i in range(4)]
with open("segments.csv", newline="") as file:
    somas = [[float(row[axis]) for axis in "xyz"] for row in csv.DictReader(file) if row["section"] == "0"]

print(json.dumps({
    "loss": min(max(100 / math.dist(contact, soma) for contact in contacts) for soma in somas),
    "electrodes": [{"name": f"contact{i}", "x": x, "y": y, "z": z} for i, (x, y, z) in enumerate(contacts)],
}))
