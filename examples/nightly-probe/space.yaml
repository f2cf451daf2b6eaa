hyperparameter:
  x:     {domain: uniform, data: [-200, 200], type: float}
  depth: {domain: uniform, data: [-200, 200], type: float}
maximize: true
max_iterations: 24
