package io.github.camelmpi.bench.tasks;

import java.util.stream.DoubleStream;

/** A JVM that has just started, and has had only the peer's warm-up. It prints the rates of a scatter and of a large echo. */
public final class NewApplication {

    private NewApplication() {}

    public static void main(String[] arguments) {
        try (Farm farm = new Farm(TaskSuite.RANKS)) {
            farm.scatterRate(1_000_000);
            farm.largeEchoRate(2);
            double scatter = DoubleStream.generate(() -> farm.scatterRate(1_000_000))
                    .limit(4)
                    .average()
                    .orElseThrow();
            System.out.println(scatter + " " + farm.largeEchoRate(5));
        }
    }
}
