hyperparameter: {x: {domain: categorical, data: [5, 2, 7], type: int}}
solver: grid
