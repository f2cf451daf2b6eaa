# Every night at two: find the best place for a probe, then export its weights.
# From this folder:
#   ../../bin/camel-mpi run nightly.yaml --config nightly.properties
# To see one run now, add:  --once -p 'schedule=* * * * * ?'
- templatedRoute:
    routeTemplateRef: mpi-sweep-export-scheduled
    routeId: nightly
    parameters:
      - name: cron
        value: "{{schedule}}"
      - name: runs
        value: "{{out}}"
      - name: task
        value: score
      - name: config
        value: space.yaml
      - name: segments
        value: segments.csv
