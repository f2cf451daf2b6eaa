package io.github.camelmpi.it.launch;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.github.camelmpi.rank.RankLocation;
import io.github.camelmpi.transport.Transport;
import io.github.camelmpi.transport.Transports;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A rank that does what the variable ACT says, in place of serving a world. */
final class ScriptedRank {

    private ScriptedRank() {}

    public static void main(String[] arguments) throws Exception {
        try (Transport transport = Transports.open()) {
            int rank = transport.world().rank();
            switch (System.getenv("ACT")) {
                case "describe" -> describe(rank);
                case "wait" -> {
                    System.out.println("waiting as " + ProcessHandle.current().pid());
                    Thread.sleep(Long.MAX_VALUE);
                }
                default -> {
                    if (rank == 1) {
                        die(System.getenv("ACT"));
                    }
                    Thread.sleep(Long.MAX_VALUE);
                }
            }
        }
    }

    private static void describe(int rank) throws IOException {
        RankLocation placement = RankLocation.detect(rank, rank, "0,1", System.getenv());
        System.out.println("local " + placement.localRank() + " device " + placement.device());
        System.out.println("heap "
                + ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                        .getVMOption("MaxRAMPercentage")
                        .getValue());
        System.out.println("property " + System.getProperty("greeting"));
        System.out.println("resource " + (ScriptedRank.class.getResource("/last-on-the-class-path") != null));
        System.out.println("input " + System.in.read());
        for (String name : List.of("OWN", "OMPI_MCA_fcoll", "OMPI_MCA_extra", "CAMEL_MPI_SECRET", "PATH")) {
            System.out.println(name + "=" + System.getenv(name));
        }
        System.err.println("plain complaint in µm");
        Logger log = LoggerFactory.getLogger("application");
        log.debug("not wanted");
        log.info("{} of them", 3);
        log.error("long {}", "x".repeat(20_000), new IOException("outer", new IllegalStateException("inner")));
    }

    private static void die(String how) throws Exception {
        String self = Long.toString(ProcessHandle.current().pid());
        switch (how) {
            case "exhaust" -> System.out.println(new long[Integer.MAX_VALUE - 8].length);
            case "KILL", "SEGV" ->
                new ProcessBuilder("sh", "-c", "kill -" + how + " " + self)
                        .start()
                        .waitFor();
            default -> System.exit(Integer.parseInt(how));
        }
    }
}
