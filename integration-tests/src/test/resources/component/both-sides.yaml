- route:
    id: greet-on-host
    from:
      uri: direct:greet
      steps:
        - to:
            uri: mpi:submit:greet
- route:
    id: greet-on-rank
    from:
      uri: mpi:task:greet
      steps:
        - setBody:
            expression:
              simple:
                expression: "{{greeting:Hello}}, ${body}, from ${camelId}"
