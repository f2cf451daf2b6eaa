package io.github.camelmpi.component.hdf5;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLockInterruptionException;

/** File locks, which some cluster file systems are mounted without. */
final class Locks {

    private Locks() {}

    /** Waits for the lock, which lasts until the channel is closed. Returns false if the file system has none. */
    static boolean hold(FileChannel file) throws FileLockInterruptionException {
        try {
            return file.lock().isValid();
        } catch (FileLockInterruptionException e) {
            throw e;
        } catch (IOException e) {
            return false;
        }
    }
}
