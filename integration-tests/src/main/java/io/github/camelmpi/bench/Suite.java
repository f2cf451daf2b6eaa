package io.github.camelmpi.bench;

/** A group of measurements. It runs us and our peers in turns, and throws if an answer is wrong. */
@FunctionalInterface
public interface Suite {

    void run(Bench bench) throws Exception;
}
