package io.github.camelmpi.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;

/** What a host holds, and what lies in the machine's shared memory. */
public record Footprint(int threads, int descriptors, int sharedFiles) {

    /** Enough for threads and files that come and go, and less than one leak per kill adds up to. */
    public static final int SLACK = 8;

    public static Footprint of(ProcessHandle host) {
        File process = new File("/proc", Long.toString(host.pid()));
        return new Footprint(
                new File(process, "task").list().length, new File(process, "fd").list().length, countSharedFiles());
    }

    public static int countSharedFiles() {
        return countBelow(new File("/dev/shm"));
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
