"""The problems on which sweeps are compared with Optuna: learning curves, two objectives, constraints and conditions.

`search_problems.py PROBLEM` serves one as a persistent program. It needs scikit-learn.
"""

import functools
import json
import math
import os
import random
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

HARTMANN = [
    (1.0, (10, 3, 17, 3.5, 1.7, 8), (0.1312, 0.1696, 0.5569, 0.0124, 0.8283, 0.5886)),
    (1.2, (0.05, 10, 17, 0.1, 8, 14), (0.2329, 0.4135, 0.8307, 0.3736, 0.1004, 0.9991)),
    (3.0, (3, 3.5, 1.7, 10, 17, 8), (0.2348, 0.1451, 0.3522, 0.2883, 0.3047, 0.6650)),
    (3.2, (17, 8, 0.05, 10, 0.1, 14), (0.4047, 0.8828, 0.8732, 0.5743, 0.1091, 0.0381)),
]
# A step must take longer than the word to stop takes to come, as it does in any real training.
STEP_SECONDS = 0.015


@dataclass(frozen=True)
class Problem:
    """`evaluate` gives a result or, if there are steps, yields a loss for each.

    `optimum` is the least loss or the largest hypervolume within `reference`; None if only the runs can tell.
    """

    kind: str
    configuration: dict
    evaluate: Callable
    optimum: float | None
    reference: tuple = ()


def uniform(low, high, **more):
    return {"domain": "uniform", "data": [low, high], **more}


def log(low, high, **more):
    return {"domain": "loguniform", "data": [low, high], **more}


def choice(*values, **more):
    return {"domain": "categorical", "data": list(values), **more}


def cube(axes):
    return {f"x{axis}": uniform(0, 1) for axis in range(axes)}


def branin(x, y):
    valley = y - 5.1 / (4 * math.pi**2) * x * x + 5 / math.pi * x - 6
    return valley**2 + 10 * (1 - 1 / (8 * math.pi)) * (math.cos(x) + 1)


def hartmann(x):
    return 3.322368011415515 - sum(
        depth * math.exp(-sum(w * (v - c) ** 2 for v, w, c in zip(x, widths, centre)))
        for depth, widths, centre in HARTMANN
    )


@functools.cache
def digits():
    from sklearn.datasets import load_digits
    from sklearn.model_selection import train_test_split

    images, labels = load_digits(return_X_y=True)
    return train_test_split(images / 16, labels, test_size=0.4, random_state=0)


def perceptron(rate, alpha, hidden, batch):
    from sklearn.metrics import log_loss
    from sklearn.neural_network import MLPClassifier

    train, test, train_labels, test_labels = digits()
    model = MLPClassifier((hidden,), learning_rate_init=rate, alpha=alpha, batch_size=batch, random_state=0)
    while True:
        model.partial_fit(train, train_labels, classes=range(10))
        yield float(log_loss(test_labels, model.predict_proba(test)))


def noisy_quadratic(rate, batch, decay, ridge):
    """The expected loss of SGD on a quadratic. High rates lead at first, and then stall in their noise."""
    curvatures = [1 / (1 + axis) ** 1.5 for axis in range(20)]
    means, variances = [1.0] * 20, [0.0] * 20
    while True:
        for _ in range(1024 // batch):
            for axis, curvature in enumerate(curvatures):
                kept = 1 - rate * (curvature + ridge)
                means[axis] = kept * means[axis] + rate * ridge
                variances[axis] = min(1e30, kept * kept * variances[axis] + rate * rate * curvature / batch)
                means[axis] = max(-1e15, min(1e15, means[axis]))
        rate *= decay
        yield sum(h * (m * m + v) for h, m, v in zip(curvatures, means, variances)) / 2


def power_laws(**point):
    """Ends on Hartmann's function, from a height and at a pace that say nothing of the end."""
    x = list(point.values())
    noise = random.Random(repr(x))
    for step in range(1, 31):
        left = step ** -(0.4 + 0.6 * x[1]) - 30 ** -(0.4 + 0.6 * x[1])
        yield hartmann(x) + left * (1 + 2 * x[3] + noise.gauss(0, 0.1))


def late_bloomers(x0, x1, width, dropout):
    """The width and the dropout that end best learn slowest."""
    end = math.log1p(branin(15 * x0 - 5, 15 * x1)) / 4 + 0.03 * math.log2(512 / width) + (dropout - 0.3) ** 2
    pace = 0.9 * (1 - dropout) / width**0.2
    for step in range(1, 31):
        yield end + 2 * (math.exp(-pace * step) - math.exp(-pace * 30))


def branin_currin(x0, x1):
    ratio = (2300 * x0**3 + 1900 * x0**2 + 2092 * x0 + 60) / (100 * x0**3 + 500 * x0**2 + 4 * x0 + 20)
    damping = 1 - math.exp(-1 / (2 * x1)) if x1 > 0 else 1
    return {"a": branin(15 * x0 - 5, 15 * x1) + 10 / (8 * math.pi), "b": damping * ratio}


def zdt1(x0, **rest):
    distance = 1 + 9 * sum(rest.values()) / len(rest)
    return {"a": x0, "b": distance - math.sqrt(x0 * distance)}


def dtlz2(x0, **rest):
    radius = 1 + sum((x - 0.5) ** 2 for x in rest.values())
    return {"a": radius * math.cos(x0 * math.pi / 2), "b": radius * math.sin(x0 * math.pi / 2)}


def gramacy(x0, x1):
    wave = 1.5 - x0 - 2 * x1 - 0.5 * math.sin(2 * math.pi * (x0 * x0 - 2 * x1))
    return {"loss": x0 + x1, "wave": wave, "disc": x0 * x0 + x1 * x1}


def spring(wire, coil, turns):
    shear = (4 * coil**2 - wire * coil) / (12566 * (coil * wire**3 - wire**4)) + 1 / (5108 * wire**2)
    return {
        "loss": (turns + 2) * coil * wire**2,
        "deflection": coil**3 * turns / (71785 * wire**4),
        "shear": shear,
        "surge": 140.45 * wire / (coil**2 * turns),
        "diameter": wire + coil,
    }


def network(width, depth, rate, activation):
    gain, cost = {"relu": (0.01, 1), "gelu": (0, 1.3), "tanh": (0.04, 1.1)}[activation]
    mistuned = 0.05 * math.log10(rate * depth / 0.01) ** 2
    return {"loss": 1.5 / width**0.5 + 0.4 / depth + gain + mistuned, "latency": cost * depth * (1 + width**2 / 16000)}


def best_network():
    sizes = [(width, depth) for width in range(16, 513, 16) for depth in range(1, 13)]
    results = [network(w, d, 0.01 / d, activation) for w, d in sizes for activation in ("relu", "gelu", "tanh")]
    return min(result["loss"] for result in results if result["latency"] <= 20)


def jenatton(top, left=None, right=None, **leaves):
    offset = 0.1 * (1 + 2 * top + (right if top else left))
    return {"loss": offset + sum(value if name.startswith("shared") else value**2 for name, value in leaves.items())}


def kernels(kernel, C, gamma=1.0, degree=1, coef0=0.0):
    c, g = math.log10(C), math.log10(gamma)
    distance = {
        "linear": 0.25 + 0.1 * (c + 1) ** 2,
        "rbf": 0.06 + 0.1 * (c + g + 1) ** 2 + 0.05 * (g + 2.5) ** 2,
        "poly": 0.05 * (c + degree * g / 2 + 2) ** 2 + 0.05 * (g + 2) ** 2 + 0.04 * (degree - 3) ** 2 + (coef0 - 0.7) ** 2,
        "sigmoid": 0.2 + 0.1 * (c - 2) ** 2 + 0.1 * (g + 4) ** 2 + coef0**2,
    }[kernel]
    return {"loss": distance / (1 + distance)}


def optimisers(optimiser, rate, schedule, momentum=0.0, beta=0.0, epsilon=1.0, factor=0.0, warmup=0):
    r = math.log10(rate)
    tuned = {
        "sgd": 0.3 * (r - math.log10(1 - momentum) + 0.5) ** 2 + (momentum - 0.9) ** 2,
        "adam": 0.05 + 0.2 * (r + 3) ** 2 + 2 * (beta - 0.85) ** 2 + 0.01 * (math.log10(epsilon) + 7) ** 2,
        "adagrad": 0.25 + 0.1 * (r + 1.5) ** 2,
    }[optimiser]
    scheduled = {"constant": 0.15, "step": 0.04 + (factor - 0.3) ** 2, "cosine": 0.004 * (warmup - 3) ** 2}[schedule]
    return {"loss": tuned + scheduled}


def with_steps(space, evaluate, steps, optimum):
    configuration = {"hyperparameter": space, "pruner": "auto", "max_steps": steps, "step_budget": 15 * steps}
    return Problem("pruning", configuration, evaluate, optimum)


def with_two_objectives(space, evaluate, hypervolume, reference):
    configuration = {"hyperparameter": space, "objectives": {"a": "minimize", "b": "minimize"}, "max_iterations": 60}
    return Problem("two objectives", configuration, evaluate, hypervolume, reference)


def constrained(space, evaluate, optimum, **constraints):
    configuration = {"hyperparameter": space, "constraints": constraints, "max_iterations": 60}
    return Problem("constrained", configuration, evaluate, optimum)


def conditional(space, evaluate, optimum):
    return Problem("conditional", {"hyperparameter": space, "max_iterations": 60}, evaluate, optimum)


PROBLEMS = {
    "perceptron": with_steps(
        {
            "rate": log(1e-5, 1),
            "alpha": log(1e-7, 10),
            "hidden": uniform(16, 128, type="int", step=16),
            "batch": log(32, 512, type="int"),
        },
        perceptron,
        20,
        None,
    ),
    "noisy-quadratic": with_steps(
        {"rate": log(1e-3, 5), "batch": log(32, 1024, type="int"), "decay": uniform(0.7, 1), "ridge": log(1e-6, 0.1)},
        noisy_quadratic,
        30,
        None,
    ),
    "power-laws": with_steps(cube(6), power_laws, 30, 0),
    "late-bloomers": with_steps(
        {**cube(2), "width": log(16, 512, type="int"), "dropout": uniform(0, 0.7)}, late_bloomers, 30, 0
    ),
    "branin-currin": with_two_objectives(cube(2), branin_currin, 59.41, (18, 6)),
    "zdt1": with_two_objectives(cube(5), zdt1, 1.21 - 1 / 3, (1.1, 1.1)),
    "dtlz2": with_two_objectives(cube(5), dtlz2, 1.21 - math.pi / 4, (1.1, 1.1)),
    "gramacy": constrained(cube(2), gramacy, 0.599788052, wave={"max": 0}, disc={"max": 1.5}),
    "spring": constrained(
        {"wire": uniform(0.05, 0.2), "coil": uniform(0.25, 1.3), "turns": uniform(2, 15)},
        spring,
        0.012665232,
        deflection={"min": 1},
        shear={"max": 1},
        surge={"min": 1},
        diameter={"max": 1.5},
    ),
    "network": constrained(
        {
            "width": uniform(16, 512, type="int", step=16),
            "depth": uniform(1, 12, type="int"),
            "rate": log(1e-5, 1),
            "activation": choice("relu", "gelu", "tanh"),
        },
        network,
        best_network(),
        latency={"max": 20},
    ),
    "jenatton": conditional(
        {
            "top": choice(1, 0),
            "left": choice(1, 0, when={"top": 0}),
            "right": choice(1, 0, when={"top": 1}),
            "shared_left": uniform(0, 1, when={"top": 0}),
            "shared_right": uniform(0, 1, when={"top": 1}),
            **{f"{side}{leaf}": uniform(-0.5, 1, when={side: leaf}) for side in ("left", "right") for leaf in (0, 1)},
        },
        jenatton,
        0.1,
    ),
    "kernels": conditional(
        {
            "kernel": choice("linear", "rbf", "poly", "sigmoid"),
            "C": log(1e-3, 1e3),
            "gamma": log(1e-6, 10, when={"kernel": ["rbf", "poly", "sigmoid"]}),
            "degree": uniform(2, 6, type="int", when={"kernel": "poly"}),
            "coef0": uniform(0, 1, when={"kernel": ["poly", "sigmoid"]}),
        },
        kernels,
        0,
    ),
    "optimisers": conditional(
        {
            "optimiser": choice("adam", "sgd", "adagrad"),
            "rate": log(1e-5, 1),
            "schedule": choice("constant", "step", "cosine"),
            "momentum": uniform(0, 0.99, when={"optimiser": "sgd"}),
            "beta": uniform(0.5, 0.99, when={"optimiser": "adam"}),
            "epsilon": log(1e-10, 1e-3, when={"optimiser": "adam"}),
            "factor": uniform(0.1, 0.9, when={"schedule": "step"}),
            "warmup": uniform(0, 10, type="int", when={"schedule": "cosine"}),
        },
        optimisers,
        0,
    ),
}


def serve(problem):
    answers = open(os.environ["CAMEL_MPI_RESULT"], "w", buffering=1)
    for line in sys.stdin:
        result = problem.evaluate(**json.loads(line))
        if problem.kind == "pruning":
            for step, loss in zip(range(1, problem.configuration["max_steps"] + 1), result):
                print(json.dumps({"report": {"step": step, "loss": loss}}), file=answers)
                time.sleep(STEP_SECONDS)
                if os.path.exists(os.environ["CAMEL_MPI_STOP"]):
                    break
            result = loss
        print(json.dumps(result), file=answers)


if __name__ == "__main__":
    serve(PROBLEMS[sys.argv[1]])
