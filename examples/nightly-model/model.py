"""A perceptron with one hidden layer, which learns to tell two spirals apart.

model.py train FOLDER              reads its parameters as JSON, saves model.npz, and prints the validation loss
model.py evaluate FOLDER REPORT    tests a saved model on new points, and fails if it is too poor to publish
"""

import json
import sys

import numpy as np


def spirals(seed, count=400):
    random = np.random.default_rng(seed)
    label = random.integers(0, 2, count)
    radius = random.uniform(0.2, 2, count)
    angle = 2.5 * radius + np.pi * label + random.normal(0, 0.25, count)
    return np.float32([radius * np.cos(angle), radius * np.sin(angle)]).T, np.float32(label)


def predict(model, points):
    hidden = np.tanh(points @ model["hidden.weight"] + model["hidden.bias"])
    return hidden, (1 + np.tanh((hidden @ model["output.weight"] + model["output.bias"]) / 2)) / 2


def train(rate, hidden):
    random = np.random.default_rng(0)
    model = {
        "hidden.weight": random.standard_normal((2, hidden), np.float32),
        "hidden.bias": random.standard_normal(hidden, np.float32),
        "output.weight": np.zeros(hidden, np.float32),
        "output.bias": np.zeros((), np.float32),
    }
    momentum = dict.fromkeys(model, 0)
    points, label = spirals(seed=1)
    for _ in range(400):
        activity, chance = predict(model, points)
        error = (chance - label) / len(label)
        back = np.outer(error, model["output.weight"]) * (1 - activity**2)
        for name, gradient in zip(model, [points.T @ back, back.sum(0), activity.T @ error, error.sum()]):
            momentum[name] = 0.9 * momentum[name] + gradient
            model[name] -= rate * momentum[name]
    return model


if sys.argv[1] == "train":
    trained = train(**json.load(sys.stdin))
    np.savez(f"{sys.argv[2]}/model.npz", **trained)
    points, label = spirals(seed=2)
    print(np.mean((predict(trained, points)[1] - label) ** 2))
else:
    points, label = spirals(seed=3)
    guess = predict(np.load(f"{sys.argv[2]}/model.npz"), points)[1] > 0.5
    np.savetxt(f"{sys.argv[3]}/mistakes.csv", points[guess != label], delimiter=",", header="x,y", comments="")
    accuracy = np.mean(guess == label)
    print(json.dumps({"accuracy": accuracy}))
    sys.exit(0 if accuracy >= 0.9 else "the model is right for fewer than 90% of the points")
