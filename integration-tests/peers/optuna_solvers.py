"""Optuna's regret and time per trial on the five reference problems, one JSON object per line.

Usage: optuna_solvers.py [TPE_SEEDS [GP_SEEDS]]. Needs optuna, scipy and torch.
"""

import json
import math
import os
import statistics
import sys
import time
import warnings

os.environ["OMP_NUM_THREADS"] = os.environ["MKL_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import optuna

HARTMANN = [
    (1.0, (10, 3, 17, 3.5, 1.7, 8), (0.1312, 0.1696, 0.5569, 0.0124, 0.8283, 0.5886)),
    (1.2, (0.05, 10, 17, 0.1, 8, 14), (0.2329, 0.4135, 0.8307, 0.3736, 0.1004, 0.9991)),
    (3.0, (3, 3.5, 1.7, 10, 17, 8), (0.2348, 0.1451, 0.3522, 0.2883, 0.3047, 0.6650)),
    (3.2, (17, 8, 0.05, 10, 0.1, 14), (0.4047, 0.8828, 0.8732, 0.5743, 0.1091, 0.0381)),
]
OPTIMISERS = {"sgd": (-1, 0.3), "adam": (-3, 0), "rmsprop": (-4, 0.15), "adagrad": (-2, 0.6)}


def floats(trial, count, low, high):
    return [trial.suggest_float(f"x{axis}", low, high) for axis in range(count)]


def branin(trial):
    x, y = trial.suggest_float("x0", -5, 10), trial.suggest_float("x1", 0, 15)
    valley = y - 5.1 / (4 * math.pi**2) * x * x + 5 / math.pi * x - 6
    return valley**2 + 10 * (1 - 1 / (8 * math.pi)) * (math.cos(x) + 1)


def hartmann6(trial):
    x = floats(trial, 6, 0, 1)
    return 3.322368011415515 - sum(
        depth * math.exp(-sum(w * (v - c) ** 2 for v, w, c in zip(x, widths, centre)))
        for depth, widths, centre in HARTMANN
    )


def rosenbrock4(trial):
    x = floats(trial, 4, -2.048, 2.048)
    return sum(100 * (b - a * a) ** 2 + (1 - a) ** 2 for a, b in zip(x, x[1:]))


def ackley8(trial):
    x = floats(trial, 8, -15, 30)
    squares = statistics.fmean(v * v for v in x)
    ripples = statistics.fmean(math.cos(2 * math.pi * v) for v in x)
    return 20 + math.e - 20 * math.exp(-0.2 * math.sqrt(squares)) - math.exp(ripples)


def mixed(trial):
    lr = math.log10(trial.suggest_float("lr", 1e-5, 1, log=True))
    l2 = math.log10(trial.suggest_float("l2", 1e-8, 0.1, log=True))
    layers = trial.suggest_int("layers", 1, 12)
    centre, penalty = OPTIMISERS[trial.suggest_categorical("optimiser", list(OPTIMISERS))]
    return penalty + (lr - centre) ** 2 + 0.1 * (l2 + 6) ** 2 + 0.05 * (layers - 9) ** 2


def sweep(sampler, problem, trials):
    study = optuna.create_study(sampler=sampler)
    study.optimize(problem, n_trials=trials)
    return study.best_value


def measure(name, sampler, seeds):
    sweep(sampler(seed=0), branin, 12)  # Keeps the lazy imports out of the times.
    for problem, trials in ((branin, 100), (hartmann6, 200), (rosenbrock4, 200), (ackley8, 200), (mixed, 100)):
        started = time.process_time()
        regrets = [sweep(sampler(seed=seed), problem, trials) for seed in range(seeds)]
        line = {
            "solver": name,
            "problem": problem.__name__,
            "trials": trials,
            "seeds": seeds,
            "median_regret": float(f"{statistics.median(regrets):.3g}"),
            "cpu_ms_per_trial": round(1000 * (time.process_time() - started) / (trials * seeds), 2),
        }
        print(json.dumps(line, separators=(",", ":")), flush=True)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    measure("optuna-tpe", optuna.samplers.TPESampler, int(sys.argv[1]) if len(sys.argv) > 1 else 3)
    measure("optuna-gp", optuna.samplers.GPSampler, int(sys.argv[2]) if len(sys.argv) > 2 else 1)
