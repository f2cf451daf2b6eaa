package io.github.camelmpi.rank.program;

import java.util.List;

/** What a program's task needs on its rank, whichever rule its result follows. */
record Program(List<String> words, JsonBinding json, long maxPayloadBytes, Notices notices, Spawner spawner) {}
