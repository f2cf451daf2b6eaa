# Every night at two: tune a small neural network, export the winner as weights.h5, and test it. It needs NumPy.
# From this folder:
#   ../../bin/camel-mpi run nightly.yaml --config nightly.properties
# To see one run now, add:  --once -p 'schedule=* * * * * ?'
- templatedRoute:
    routeTemplateRef: mpi-sweep-export-scheduled
    routeId: nightly
    parameters:
      - {name: cron, value: "{{schedule}}"}
      - {name: runs, value: "{{out}}"}
      - {name: task, value: train}
      - {name: config, value: space.yaml}
      - {name: tensors, value: model.npz}
      - {name: stages, value: evaluate}
