package io.github.camelmpi.support.folder;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.WRITE;

import io.github.camelmpi.support.concurrent.Daemons;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file that one process has created, names itself in, and rewrites at intervals until it deletes it. That excludes
 * others where file locks do not reach them: BeeGFS by default, Lustre with {@code localflock}, NFS with {@code nolock}.
 */
final class Lease implements Closeable {

    /** How often a lease that others may wait for is renewed. */
    static final Duration RENEWAL = Duration.ofSeconds(2);

    /** A file as old as this has expired without being watched, as no clock in a cluster is that wrong. */
    static final Duration EXPIRY = Duration.ofMinutes(15);

    private static final Logger LOG = LoggerFactory.getLogger(Lease.class);
    private static final int MISSED_RENEWALS = 10;

    private final Path file;
    private final Duration renewal;
    private final String identity;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread renewer = Daemons.create("camel-mpi-lease", this::renewUntilClosed);
    private volatile long renewedAt = System.nanoTime();

    private Lease(Path file, Duration renewal) {
        this.file = file;
        this.renewal = renewal;
        identity = ProcessIdentity.THIS_PROCESS.lines()
                + ThreadLocalRandom.current().nextLong() + "\n";
    }

    /**
     * Takes the lease, unless its holder lives. A holder that has ended on this machine is replaced at once. Any other
     * is watched until it renews, or has missed ten renewals.
     */
    static Optional<Lease> tryAcquire(Path file, Duration renewal) throws IOException {
        while (true) {
            try {
                return Optional.of(create(file, renewal));
            } catch (FileAlreadyExistsException taken) {
                Optional<String> seen = contentOf(file);
                if (seen.isPresent() && !removeIfExpired(file, seen.get(), renewal)) {
                    return Optional.empty();
                }
            }
        }
    }

    /** Who has a lease, for a message. */
    static String holder(Path file) {
        return holderOf(file).map(ProcessIdentity::toString).orElse("another process");
    }

    static Optional<ProcessIdentity> holderOf(Path file) {
        return ProcessIdentity.read(file).flatMap(ProcessIdentity::parse);
    }

    /** Whether its holder lives. One on another machine does if the file is fresh by our clock, or is seen to change. */
    static boolean isRenewed(Path file) throws IOException {
        Optional<String> seen = ProcessIdentity.read(file);
        Optional<ProcessIdentity> local = seen.flatMap(ProcessIdentity::parse).filter(ProcessIdentity::isLocal);
        if (seen.isEmpty() || local.isPresent()) {
            return local.isPresent() && !local.get().hasEnded();
        }
        Duration age = Duration.ofMillis(
                        System.currentTimeMillis() - file.toFile().lastModified())
                .abs();
        if (age.compareTo(RENEWAL.multipliedBy(3)) < 0 || age.compareTo(EXPIRY) > 0) {
            return age.compareTo(EXPIRY) <= 0;
        }
        try {
            Thread.sleep(RENEWAL.multipliedBy(2).toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while watching " + file);
        }
        return ProcessIdentity.read(file).filter(now -> !now.equals(seen.get())).isPresent();
    }

    private static Lease create(Path file, Duration renewal) throws IOException {
        Lease lease = new Lease(file, renewal);
        Files.createFile(file);
        try (OutputStream out = new FileOutputStream(file.toFile())) {
            out.write(lease.identity.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            Files.deleteIfExists(file);
            throw e;
        }

        lease.renewer.start();
        return lease;
    }

    private static Optional<String> contentOf(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file, NOFOLLOW_LINKS)) {
            return Optional.of(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (NoSuchFileException released) {
            return Optional.empty();
        }
    }

    /** Returns whether the file may be gone. */
    private static boolean removeIfExpired(Path file, String seen, Duration renewal) throws IOException {
        if (!hasExpired(file, seen, renewal)) {
            return !Files.exists(file, NOFOLLOW_LINKS);
        }
        // Of two that find it expired, the slower must not delete the lease that the faster has made since.
        Path guard = file.resolveSibling(file.getFileName() + "." + Integer.toHexString(seen.hashCode()));
        Optional<Lease> turn = tryAcquire(guard, renewal);
        if (turn.isEmpty()) {
            return false;
        }
        try (Lease held = turn.get()) {
            if (ProcessIdentity.read(file).equals(Optional.of(seen))) {
                Files.deleteIfExists(file);
            }
        }
        return true;
    }

    private static boolean hasExpired(Path file, String seen, Duration renewal) throws IOException {
        try {
            Instant changed = Files.getLastModifiedTime(file).toInstant();
            if (ProcessIdentity.parse(seen).filter(ProcessIdentity::hasEnded).isPresent()
                    || changed.plus(EXPIRY).isBefore(Instant.now())) {
                return true;
            }
            for (int looks = 1; looks <= MISSED_RENEWALS * 100; looks++) {
                TimeUnit.NANOSECONDS.sleep(renewal.toNanos() / 100);
                if (!ProcessIdentity.read(file).equals(Optional.of(seen))) {
                    return false;
                }
                if (looks == 200) {
                    LOG.warn("{} was left by {}; waiting to be sure that it has ended", file, holder(file));
                }
            }
            return true;
        } catch (NoSuchFileException released) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for " + file);
        }
    }

    /** Throws if another process has taken the lease, as it may while this one is suspended. It is cheap to call. */
    void check() throws IOException {
        if (System.nanoTime() - renewedAt > 2 * renewal.toNanos() && !isOurs()) {
            throw new IOException("another process has taken over " + file.getParent()
                    + " while this one was paused, or the folder was removed");
        }
    }

    private boolean isOurs() {
        return ProcessIdentity.read(file)
                .filter(text -> text.startsWith(identity))
                .isPresent();
    }

    private void renewUntilClosed() {
        try {
            for (long count = 1; !closed.await(renewal.toNanos(), TimeUnit.NANOSECONDS); count++) {
                renew(count);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The file is opened anew each time, since only closing it shows a change to other NFS clients. */
    private void renew(long count) {
        long now = System.nanoTime();
        try {
            if (isOurs()) {
                Files.writeString(file, identity + count, WRITE);
                renewedAt = now;
            }
        } catch (IOException e) {
            LOG.debug("Cannot renew {}", file, e);
        }
    }

    /** Gives the lease up. It may be called twice. */
    @Override
    public void close() throws IOException {
        closed.countDown();
        try {
            renewer.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (isOurs()) {
            Files.deleteIfExists(file);
        }
    }
}
