package io.github.camelmpi.rank.program;

import java.util.List;

/** One declared program: its command line, the limits on its result, and its way to tell the host something. */
record Program(List<String> words, SizeLimit lineLimit, SizeLimit fileLimit, Notices notices) {}
