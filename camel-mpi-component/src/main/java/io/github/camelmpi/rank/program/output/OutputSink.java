package io.github.camelmpi.rank.program.output;

/** Takes one of a program's output streams, on that stream's thread. */
public interface OutputSink {
    void accept(byte[] bytes, int length);

    default void end() {}
}
