package io.github.camelmpi.sweep.store;

import io.github.camelmpi.sweep.report.SweepSnapshot;
import io.github.camelmpi.sweep.trial.Trial;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/** Where a sweep keeps what it does. The default methods keep nothing. */
public interface SweepStore extends Closeable {

    /** For a sweep without a folder, which cannot resume. */
    SweepStore NONE = new SweepStore() {};

    default Optional<Path> folder() {
        return Optional.empty();
    }

    /** What earlier runs did. */
    default SweepHistory history() {
        return new SweepHistory();
    }

    /** When this returns, the entry survives the death of the process. */
    default void append(JournalEntry entry) throws IOException {}

    /** As {@link #append}, for a trial that has ended. Returns the form of it to keep, in which a large result may be on disk. */
    default Trial finish(Trial trial) throws IOException {
        return trial;
    }

    /** How many bytes its journal has. */
    default long journalBytes() {
        return 0;
    }

    /** Called often, when the ranks have work, for whatever is due. */
    default void maintain(Supplier<SweepSnapshot> sweep) throws IOException {}

    /** Brings everything up to date. */
    default void publish(SweepSnapshot sweep) throws IOException {}

    @Override
    default void close() throws IOException {}
}
