"""Counts the primes in a range. It knows nothing of MPI: JSON comes in, and JSON goes out."""

import json
import math
import sys

task = json.load(sys.stdin)
primes = sum(
    all(n % divisor for divisor in range(2, math.isqrt(n) + 1))
    for n in range(max(2, task["from"]), task["to"])
)
print(json.dumps({**task, "primes": primes}))
