- from:
    uri: mpi:task:inYaml
    steps:
      - setBody:
          simple: yaml ${header.CamelMpiRank}
