package io.github.camelmpi.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** What a host holds, and what lies in the machine's shared memory. */
public record Footprint(int threads, int descriptors, int sharedFiles) {

    /** Enough for threads and files that come and go, and less than one leak per kill adds up to. */
    public static final int SLACK = 8;

    public static Footprint of(ProcessHandle host) {
        File process = new File("/proc", Long.toString(host.pid()));
        return new Footprint(
                new File(process, "task").list().length, new File(process, "fd").list().length, countSharedFiles(host));
    }

    /** Those that no process is there to remove. */
    public static int countSharedFiles() {
        return countSharedFiles(ProcessHandle.current());
    }

    /** The least of several looks, since other tests' killed hosts leave theirs for some seconds. */
    private static int countSharedFiles(ProcessHandle host) {
        int least = Integer.MAX_VALUE;
        for (int look = 0; look < 20; look++) {
            int count = Stream.of(new File("/dev/shm").listFiles())
                    .filter(entry -> !isHeldByAnother(entry, host))
                    .mapToInt(entry -> 1 + countBelow(entry))
                    .sum();
            least = Math.min(least, count);
            if (least <= SLACK) {
                break;
            }
            LockSupport.parkNanos(250_000_000);
        }
        return least;
    }

    private static boolean isHeldByAnother(File folder, ProcessHandle host) {
        try {
            long owner = Long.parseLong(
                    Files.readAllLines(folder.toPath().resolve("owner.lease")).get(2));
            return owner != host.pid() && ProcessHandle.of(owner).isPresent();
        } catch (IOException | RuntimeException noLease) {
            return false;
        }
    }

    public void assertFlatSince(Footprint early) {
        System.out.println("early " + early + ", late " + this);
        assertThat(threads).as("threads").isLessThanOrEqualTo(early.threads + SLACK);
        assertThat(descriptors).as("descriptors").isLessThanOrEqualTo(early.descriptors + SLACK);
        assertThat(sharedFiles).as("shared-memory files").isLessThanOrEqualTo(early.sharedFiles + SLACK);
    }

    private static int countBelow(File folder) {
        File[] entries = folder.listFiles();
        int count = 0;
        for (File entry : entries == null ? new File[0] : entries) {
            count += 1 + countBelow(entry);
        }
        return count;
    }
}
