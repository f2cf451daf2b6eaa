"""The regrets of camel-mpi and of Optuna's samplers and pruners on search_problems.py, one JSON object per line.

Usage: optuna_quality.py CAMEL_MPI SEEDS [PROBLEM...]. Both sides run one trial at a time, with their defaults.
"""

import csv
import functools
import json
import math
import os
import subprocess
import sys
import tempfile
import warnings
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["MKL_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import optuna
import search_problems
from search_problems import PROBLEMS

OURS = "camel-mpi"
SAMPLERS = {"GP": optuna.samplers.GPSampler, "TPE": optuna.samplers.TPESampler, "NSGA-II": optuna.samplers.NSGAIISampler}
PRUNERS = {
    "median": lambda steps: optuna.pruners.MedianPruner(),
    "halving": lambda steps: optuna.pruners.SuccessiveHalvingPruner(),
    "Hyperband": lambda steps: optuna.pruners.HyperbandPruner(max_resource=steps),
}


def sides(problem):
    if problem.kind == "pruning":
        return [f"{sampler}, {pruner}" for sampler in ("GP", "TPE") for pruner in PRUNERS]
    return list(SAMPLERS) if problem.kind == "two objectives" else ["GP", "TPE"]


def suggest(trial, space):
    point = {}
    for name, axis in space.items():
        wanted = {key: value if isinstance(value, list) else [value] for key, value in axis.get("when", {}).items()}
        if any(point.get(parent) not in values for parent, values in wanted.items()):
            continue
        if axis["domain"] == "categorical":
            point[name] = trial.suggest_categorical(name, axis["data"])
        elif axis.get("type") == "int":
            point[name] = trial.suggest_int(name, *axis["data"], step=axis.get("step", 1), log=axis["domain"] != "uniform")
        else:
            point[name] = trial.suggest_float(name, *axis["data"], log=axis["domain"] != "uniform")
    return point


def excesses(problem, result):
    return [
        result[field] - bound["max"] if "max" in bound else bound["min"] - result[field]
        for field, bound in problem.configuration.get("constraints", {}).items()
    ]


def train(problem, trial, point):
    """The steps that it took, and its result unless it was pruned."""
    last = problem.configuration["max_steps"]
    for step, loss in zip(range(1, last + 1), problem.evaluate(**point)):
        trial.report(loss, step)
        if step < last and trial.should_prune():
            return step, None
    return last, {"loss": loss}


def run_optuna(problem, side, seed):
    """Yields the steps and the result of each trial."""
    sampler, _, pruner = side.partition(", ")
    settings = problem.configuration
    options = {"constraints_func": lambda trial: trial.user_attrs["excesses"]} if "constraints" in settings else {}
    objectives = list(settings.get("objectives", ["loss"]))
    study = optuna.create_study(
        study_name=f"seed {seed}",
        directions=["minimize"] * len(objectives),
        sampler=SAMPLERS[sampler](seed=seed, **options),
        pruner=PRUNERS[pruner](settings["max_steps"]) if pruner else None,
    )
    spent = 0
    while spent < budget(problem):
        trial = study.ask()
        point = suggest(trial, settings["hyperparameter"])
        steps, result = train(problem, trial, point) if pruner else (1, problem.evaluate(**point))
        if result is None:
            study.tell(trial, state=optuna.trial.TrialState.PRUNED)
        else:
            trial.set_user_attr("excesses", excesses(problem, result))
            study.tell(trial, [result[name] for name in objectives])
        spent += steps
        yield steps, result


def run_ours(command, name, seed):
    """The same, from the table that the command leaves."""
    with tempfile.TemporaryDirectory() as folder:
        space, out = Path(folder, "space.json"), Path(folder, "out")
        space.write_text(json.dumps(PROBLEMS[name].configuration))
        sweep = [command, "sweep", space, "--out", out, "--ranks", "1", "--seed", str(seed), "--answer-pipe"]
        ended = subprocess.run([*sweep, "--", sys.executable, search_problems.__file__, name], capture_output=True)
        if ended.returncode != 0:
            raise RuntimeError(ended.stderr.decode())
        with open(out / "trials.csv", encoding="utf-8-sig") as table:
            for row in csv.DictReader(table):
                numbers = {key.removeprefix("result_"): row[key] for key in row if key.startswith(("result_", "loss"))}
                result = {key: float(value) for key, value in numbers.items()} if row["status"] == "ok" else None
                yield int(row.get("steps") or 1), result


def budget(problem):
    return problem.configuration.get("step_budget") or problem.configuration["max_iterations"]


def score(problem, trials):
    """The least feasible loss, or minus the hypervolume, of the trials that ended within the budget."""
    results, spent = [], 0
    for steps, result in trials:
        spent += steps
        if result and spent <= budget(problem) and all(excess <= 0 for excess in excesses(problem, result)):
            results.append(result)
    if not problem.reference:
        return min((result["loss"] for result in results), default=math.inf)
    volume, (right, top) = 0, problem.reference
    for a, b in sorted((result["a"], result["b"]) for result in results):
        if a < right and b < top:
            volume, top = volume + (right - a) * (top - b), b
    return -volume


def run(command, name, side_and_seed):
    warnings.simplefilter("ignore")
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    side, seed = side_and_seed
    problem = PROBLEMS[name]
    return score(problem, run_ours(command, name, seed) if side == OURS else run_optuna(problem, side, seed))


def compare(command, name, seeds, pool):
    problem = PROBLEMS[name]
    runs = [(side, seed) for side in [OURS, *sides(problem)] for seed in range(seeds)]
    scores = list(pool.map(functools.partial(run, command, name), runs))
    optimum = min(scores) if problem.optimum is None else -problem.optimum if problem.reference else problem.optimum
    for (side, _), value in zip(runs, scores):
        line = {"kind": problem.kind, "problem": name, "side": side, "regret": min(1e30, value - optimum)}
        print(json.dumps(line), flush=True)


if __name__ == "__main__":
    with ProcessPoolExecutor() as workers:
        for chosen in sys.argv[3:] or PROBLEMS:
            compare(sys.argv[1], chosen, int(sys.argv[2]), workers)
