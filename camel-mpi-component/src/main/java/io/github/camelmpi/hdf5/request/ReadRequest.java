package io.github.camelmpi.hdf5.request;

import io.github.camelmpi.support.PlainRecord;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What the host tells every rank about a read. */
public record ReadRequest(
        String task, Path file, String dataset, @Nullable Object input) implements PlainRecord {}
