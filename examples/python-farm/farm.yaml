# Each file in inbox/ holds a list of ranges. The ranks run primes.py on them, and the answers go to outbox/.
# From this folder:
#   ../../bin/camel-mpi run farm.yaml --config farm.properties --once
# Without --once it goes on watching inbox/.
- route:
    id: farm
    from:
      uri: file:inbox?noop=true&includeExt=json&initialDelay=0
      steps:
        - unmarshal:
            json:
              library: Jackson
        - to:
            uri: mpi:scatter:primes?timeout=1m
        - marshal:
            json:
              library: Jackson
        - to:
            uri: file:{{outbox}}
        - log:
            message: "Wrote ${header.CamelFileNameProduced}"
