package io.github.camelmpi.hdf5.file;

import io.github.camelmpi.api.Hdf5Reader;
import java.util.List;
import java.util.Optional;

/** An open file, with what a writer must know before it adds to it. */
public interface Hdf5File extends Hdf5Reader {

    /** An object of another file, which is named as the link stores it. */
    record ExternalLink(String file, String target) {}

    /** Where an absolute path leads if it leaves this file, directly or after soft links. It need not exist. */
    Optional<ExternalLink> externalLinkOn(String path);

    /** How a dataset is stored. This opens no other file. */
    StoredDataset stored(String path, Companions companions);

    /** The paths of all its own datasets, each once. */
    List<String> datasets();
}
