package io.github.camelmpi.hdf5.library;

import static hdf.hdf5lib.HDF5Constants.H5P_DEFAULT;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import io.github.camelmpi.hdf5.file.Hdf5File.ExternalLink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Follows a path one link at a time, since the library would cross into other files unasked. */
final class LinkWalk {

    /** As many links as the library follows for one path. */
    static final int MAX_LINKS = 16;

    private LinkWalk() {}

    static Optional<ExternalLink> firstExternal(long file, String path) {
        List<String> ahead = new ArrayList<>(steps(path));
        String group = "";
        for (int softLinks = 0; !ahead.isEmpty() && softLinks <= MAX_LINKS; ) {
            String link = group + "/" + ahead.remove(0);
            if (!H5.H5Lexists(file, link, H5P_DEFAULT)) {
                break;
            }
            int kind = H5.H5Lget_info(file, link, H5P_DEFAULT).type;
            if (kind == HDF5Constants.H5L_TYPE_HARD) {
                if (H5.H5Oget_info_by_name(file, link, HDF5Constants.H5O_INFO_BASIC, H5P_DEFAULT).type
                        != HDF5Constants.H5O_TYPE_GROUP) {
                    break;
                }
                group = link;
                continue;
            }
            String[] value = new String[2];
            H5.H5Lget_value(file, link, value, H5P_DEFAULT);
            if (kind == HDF5Constants.H5L_TYPE_EXTERNAL) {
                ahead.add(0, value[0]);
                return Optional.of(new ExternalLink(value[1], normalised(String.join("/", ahead))));
            }
            ahead.addAll(0, steps(value[0]));
            group = value[0].startsWith("/") ? "" : group;
            softLinks++;
        }
        return Optional.empty();
    }

    /** A path as a file stores it, which may have steps that {@code Hdf5Names} refuses. */
    static String normalised(String path) {
        return "/" + String.join("/", steps(path));
    }

    private static List<String> steps(String path) {
        return Arrays.stream(path.split("/"))
                .filter(step -> !step.isEmpty() && !step.equals("."))
                .toList();
    }
}
