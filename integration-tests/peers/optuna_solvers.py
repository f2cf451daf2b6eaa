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
import search_problems

OPTIMISERS = {"sgd": (-1, 0.3), "adam": (-3, 0), "rmsprop": (-4, 0.15), "adagrad": (-2, 0.6)}


def floats(trial, count, low, high):
    return [trial.suggest_float(f"x{axis}", low, high) for axis in range(count)]


def branin(trial):
    return search_problems.branin(trial.suggest_float("x0", -5, 10), trial.suggest_float("x1", 0, 15))


def hartmann6(trial):
    return search_problems.hartmann(floats(trial, 6, 0, 1))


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
