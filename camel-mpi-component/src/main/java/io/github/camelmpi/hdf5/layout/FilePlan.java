package io.github.camelmpi.hdf5.layout;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.file.Hdf5Names;
import io.github.camelmpi.hdf5.file.MetadataItem;
import io.github.camelmpi.hdf5.request.RankReport.Joined;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What all ranks have declared, checked against each other and joined into whole datasets. It does no I/O. */
final class FilePlan {

    private record Given<T>(T item, int rank) {}

    private final List<Integer> members;
    private final Map<String, List<Given<DatasetPart>>> parts = new LinkedHashMap<>();
    private final Map<List<String>, Given<MetadataItem>> metadata = new LinkedHashMap<>();

    private List<DraftFile.Index> indexes = List.of();

    /** @param members the ranks' numbers in the world, for messages */
    FilePlan(List<Integer> members) {
        this.members = members;
    }

    /** Takes each rank's parts, in place of those that it gave before. */
    void setParts(List<List<DatasetPart>> byRank) {
        parts.clear();
        for (int rank = 0; rank < byRank.size(); rank++) {
            for (DatasetPart part : byRank.get(rank)) {
                parts.computeIfAbsent(part.spec().path(), path -> new ArrayList<>())
                        .add(new Given<>(part, rank));
            }
        }
        parts.values().forEach(this::checkAlike);
        parts.values().forEach(given -> checkOnEveryRank(given, byRank));
    }

    private void checkAlike(List<Given<DatasetPart>> given) {
        Given<DatasetPart> first = given.get(0);
        DatasetSpec spec = first.item().spec();
        for (Given<DatasetPart> other : given.subList(1, given.size())) {
            String form = other.item().spec().form();
            if (!form.equals(spec.form())) {
                throw new MpiException("ranks disagree on " + spec.path() + ": " + name(first.rank()) + " declares "
                        + spec.form() + ", " + name(other.rank()) + " declares " + form);
            }
            if (spec.scalar()) {
                throw new MpiException(name(first.rank()) + " and " + name(other.rank()) + " both hold the scalar "
                        + spec.path() + ", which has no axis to be joined along");
            }
        }
    }

    private void checkOnEveryRank(List<Given<DatasetPart>> given, List<List<DatasetPart>> byRank) {
        if (given.size() == byRank.size()
                || given.stream().noneMatch(part -> part.item().shared())) {
            return;
        }
        int lacking = 0;
        while (lacking < given.size() && given.get(lacking).rank() == lacking) {
            lacking++;
        }
        int having = given.get(0).rank();
        List<String> instead = new ArrayList<>(paths(byRank.get(lacking)));
        instead.removeAll(paths(byRank.get(having)));
        throw new MpiException("ranks disagree on the datasets: " + name(having) + " declares "
                + given.get(0).item().spec().path() + ", " + name(lacking)
                + (instead.isEmpty()
                        ? " does not; a rank without rows must declare it too"
                        : " declares " + String.join(", ", instead)));
    }

    private static List<String> paths(List<DatasetPart> parts) {
        return parts.stream().map(part -> part.spec().path()).toList();
    }

    void addMetadata(int rank, MetadataItem item) {
        Given<MetadataItem> earlier =
                metadata.putIfAbsent(List.of(item.path(), item.attribute()), new Given<>(item, rank));
        if (earlier != null && !earlier.item().holds(item.values())) {
            throw new MpiException(item.label() + " has two values: " + name(earlier.rank()) + " gives "
                    + MetadataItem.show(earlier.item().values()) + ", " + name(rank) + " gives "
                    + MetadataItem.show(item.values()));
        }
    }

    /** Refuses a path that would be two datasets, or a dataset and a group. */
    void checkPaths() {
        Set<String> datasets = new HashSet<>(parts.keySet());
        for (MetadataItem item : metadata()) {
            if (!item.isAttribute() && !datasets.add(item.path())) {
                throw new InvalidInputException(item.path() + " is declared both as rows and as a metadata value");
            }
        }
        Stream.concat(parts.keySet().stream(), metadata().stream().map(MetadataItem::path))
                .forEach(path -> {
                    for (String group : Hdf5Names.ancestors(path)) {
                        if (datasets.contains(group)) {
                            throw new InvalidInputException(group + " is a dataset, so it cannot hold " + path);
                        }
                    }
                });
    }

    /** The datasets, in the order of their declaration. One is uncounted while any rank's part is. */
    List<Joined> datasets() {
        return parts.values().stream().map(this::join).toList();
    }

    private Joined join(List<Given<DatasetPart>> given) {
        long[] rows = new long[members.size()];
        given.forEach(part -> rows[part.rank()] = part.item().spec().rows());
        long total = Arrays.stream(rows).anyMatch(count -> count < 0)
                ? -1
                : Arrays.stream(rows).reduce(0, Math::addExact);
        return new Joined(given.get(0).item().spec().withRows(total), rows);
    }

    List<MetadataItem> metadata() {
        return metadata.values().stream().map(Given::item).toList();
    }

    private String name(int rank) {
        return "rank " + members.get(rank);
    }

    void setIndexes(List<DraftFile.Index> declared) {
        indexes = declared;
    }

    List<DraftFile.Index> indexes() {
        return indexes;
    }

    /** The datasets that are fields of records, by the records' group. */
    Map<String, List<String>> tables() {
        return parts.values().stream()
                .map(given -> given.get(0).item())
                .filter(part -> !part.table().isEmpty())
                .collect(Collectors.groupingBy(
                        DatasetPart::table,
                        Collectors.mapping(part -> part.spec().path(), Collectors.toList())));
    }
}
