hyperparameter:
  rate:   {domain: loguniform, data: [0.03, 0.5], type: float}
  hidden: {domain: uniform, data: [16, 48], type: int}
max_iterations: 10
