"""What the tests of the weight export do in Python: make inputs, and compute weights another way than the product."""

import csv

import h5py
import numpy as np

MATRIX = "electrodes/default/scaling_factors"


def write_circuit(path, cells, seed=0):
    """Cells of very different sizes, with unsorted ids, somas of several lines and segments of no length."""
    random = np.random.default_rng(seed)
    with open(path, "w") as out:
        out.write("id,section,x,y,z,neurite_type\n")
        for cell in random.permutation(10 * cells)[:cells]:
            soma = random.uniform(-60, 60, 3)
            lines = [(0, soma, 0)] * random.integers(1, 4)
            for section in range(1, random.integers(2, 30)):
                steps = random.normal(0, 6, (random.integers(2, 9), 3)) * (random.random((1, 1)) > 0.1)
                lines += [(section, point, 1 + section % 3) for point in soma + steps.cumsum(axis=0)]
            for section, point, kind in lines:
                out.write(",".join(map(str, [cell, section, *point.tolist(), kind])) + "\n")


def read_circuit(path):
    """For each compartment: its cell, start, end and neurite type."""
    table = np.loadtxt(path, delimiter=",", skiprows=1, ndmin=2)
    before = np.vstack([np.full(table.shape[1], -1), table[:-1]])
    soma = table[:, 1] == 0
    keep = soma | (before[:, :2] == table[:, :2]).all(axis=1)
    starts = np.where(soma[:, None], table[:, 2:5], before[:, 2:5])
    return table[keep, 0].astype(int), starts[keep], table[keep, 2:5], table[keep, -1].astype(int)


def potential(x, y, z):
    """Trilinear, so that interpolation is exact; each partial derivative is too."""
    return x + 2 * y + 3 * z + 4e3 * x * y - 5e6 * x * y * z


def electric_field(x, y, z):
    return -(1 + 4e3 * y - 5e6 * y * z), -(2 + 4e3 * x - 5e6 * x * z), -(3 - 5e6 * x * y)


def write_field(path, potential=potential, electric_field=electric_field, reach=400e-6):
    """A file as Sim4Life exports it, with a current of 2 A, on an uneven grid of many tiles."""
    axes = [reach * np.sinh(np.linspace(-2, 2, nodes)) / np.sinh(2) for nodes in (41, 33, 18)]

    def snapshot(name, component, grid, values):
        values = np.broadcast_to(values, grid[0].shape)
        out.create_dataset(
            f"FieldGroups/f1/AllFields/{name}(x,y,z,f0)/_Object/Snapshots/0/comp{component}",
            data=np.stack([values, np.full_like(values, 99)], axis=-1),
            compression="gzip",
        )

    with h5py.File(path, "w") as out:
        out["CurrentApplied"] = 2.0
        for name, axis in zip("xyz", axes):
            out[f"Meshes/a coarser mesh/axis_{name}"] = axis[::2]
            out[f"Meshes/m1/axis_{name}"] = axis
        grid = np.meshgrid(*axes, indexing="ij")
        snapshot("EM Potential", 0, grid, potential(*grid))
        for along in range(3):
            staggered = [(a[1:] + a[:-1]) / 2 if i == along else a for i, a in enumerate(axes)]
            grid = np.meshgrid(*staggered, indexing="ij")
            snapshot("EM E", along, grid, electric_field(*grid)[along])


def line_source(starts, ends, at, sigma):
    starts, ends = starts.astype(np.longdouble), ends.astype(np.longdouble)
    length = np.linalg.norm(ends - starts, axis=1)
    with np.errstate(all="ignore"):
        along = ((at - starts) * (ends - starts)).sum(axis=1) / length
        radial = np.linalg.norm(np.cross(at - starts, ends - starts), axis=1) / length
        integral = (np.arcsinh(along / radial) + np.arcsinh((length - along) / radial)) / length
        return np.where(length > 0, integral, 1 / np.linalg.norm(at - starts, axis=1)) / (4 * np.pi * sigma)


def weights(segments, electrodes, sigma=0.277):
    """The matrix without its column of ones, for planes and disks that lie along z, 20 µm apart."""
    cells, starts, ends, _ = read_circuit(segments)
    middles = (starts + ends) / 2
    centres = np.array([middles[cells == cell].mean(axis=0) for cell in cells])

    def column(electrode):
        at = np.array([float(electrode[axis]) for axis in "xyz"])
        conductivity = float(electrode.get("sigma") or sigma)
        offset = middles - at
        level = abs(offset[:, 2]) <= float(electrode.get("thickness") or 10)
        field = np.array(electric_field(*centres.T * 1e-6)).T
        return {
            "LineSource": line_source(starts, ends, at, conductivity),
            "PointSource": line_source(middles, middles, at, conductivity),
            "ObjectiveCSD_Sphere": np.linalg.norm(offset, axis=1) <= float(electrode.get("radius") or 10),
            "ObjectiveCSD_Plane": level,
            "ObjectiveCSD_Disk": level & (np.hypot(*offset[:, :2].T) <= float(electrode.get("radius") or 500)),
            "Reciprocity": potential(*middles.T * 1e-6) / 2 * 1e-6,
            "DipoleReciprocity": -((middles - centres) * 1e-6 * field).sum(axis=1) / 2 * 1e-6,
        }[electrode["type"]].astype(float)

    with open(electrodes, encoding="utf-8") as lines:
        return np.stack([column(electrode) for electrode in csv.DictReader(lines)], axis=1)


def datasets(path):
    """The type, shape and bytes of every dataset, by path."""
    found = {}

    def note(name, item):
        if isinstance(item, h5py.Dataset):
            found[name] = (item.dtype, item.shape, np.asarray(item[()]).tobytes())

    with h5py.File(path) as file:
        file.visititems(note)
    return found
