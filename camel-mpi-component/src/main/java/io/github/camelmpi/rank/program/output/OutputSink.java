package io.github.camelmpi.rank.program.output;

import java.io.IOException;

/** Takes one of a program's output streams, on that stream's thread. */
public interface OutputSink {
    void accept(byte[] bytes, int length) throws IOException;

    default void end() throws IOException {}
}
