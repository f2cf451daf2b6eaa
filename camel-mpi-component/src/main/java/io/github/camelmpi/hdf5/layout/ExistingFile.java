package io.github.camelmpi.hdf5.layout;

import io.github.camelmpi.api.Hdf5Dataset;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.hdf5.file.Hdf5File;
import io.github.camelmpi.hdf5.file.Hdf5Names;
import io.github.camelmpi.hdf5.file.MetadataItem;
import java.nio.file.Path;
import java.util.Arrays;

/** Compares what a write would add to a file with what that holds, so that nothing in it is lost. */
record ExistingFile(Path path, Hdf5File file) {

    void checkRoomFor(String dataset) {
        checkIsInside(dataset);
        checkGroupsOf(dataset);
        if (file.isDataset(dataset) || file.isGroup(dataset)) {
            throw conflict("it already holds " + dataset
                    + (file.isGroup(dataset) ? ", as a group" : "; fileExist=Extend adds rows to a dataset"));
        }
    }

    /** Whether the file lacks the item; it is an error if it has another value. */
    boolean lacks(MetadataItem item) {
        boolean lacking = isAbsent(item);
        if (lacking) {
            checkIsInside(item.path());
        }
        return lacking;
    }

    /** The library would change the other file in place, and give offsets into it for rows that go into the draft. */
    void checkIsInside(String name) {
        file.externalLinkOn(name).ifPresent(link -> {
            throw conflict("its " + name + " leads through an external link to " + link.target() + " in " + link.file()
                    + "; add to that file instead");
        });
    }

    private boolean isAbsent(MetadataItem item) {
        checkGroupsOf(item.path());
        boolean group = file.isGroup(item.path());
        if (!group && !file.isDataset(item.path())) {
            return true;
        }
        if (group && !item.isAttribute()) {
            throw conflict("its " + item.path() + " is a group");
        }
        Object held = item.isAttribute() ? file.attributes(item.path()).get(item.attribute()) : values(item);
        if (held != null && !item.holds(held)) {
            throw conflict("its " + item.label() + " is " + MetadataItem.show(held) + ", not "
                    + MetadataItem.show(item.values()));
        }
        return held == null;
    }

    private Object values(MetadataItem item) {
        Hdf5Dataset dataset = file.dataset(item.path());
        if (Arrays.stream(dataset.shape()).reduce(1, (a, b) -> a * b) != item.length()) {
            throw conflict("its " + item.path() + " has the shape " + Arrays.toString(dataset.shape()) + ", not "
                    + item.length() + " values");
        }
        return dataset.values();
    }

    private void checkGroupsOf(String member) {
        for (String group : Hdf5Names.ancestors(member)) {
            if (file.isDataset(group)) {
                throw conflict("its " + group + " is a dataset, so it cannot hold " + member);
            }
        }
    }

    InvalidInputException conflict(String reason) {
        return new InvalidInputException("cannot add to " + path + ": " + reason);
    }
}
