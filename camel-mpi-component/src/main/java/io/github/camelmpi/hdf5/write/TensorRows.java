package io.github.camelmpi.hdf5.write;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.WriteTask.Rows;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.file.Hdf5Names;
import io.github.camelmpi.hdf5.request.TensorSource;
import io.github.camelmpi.hdf5.request.WriteRequest;
import io.github.camelmpi.hdf5.rows.BlockSink;
import io.github.camelmpi.hdf5.rows.Partition;
import io.github.camelmpi.hdf5.tensors.Model;
import io.github.camelmpi.hdf5.tensors.ModelFiles;
import io.github.camelmpi.hdf5.tensors.NpzMember;
import io.github.camelmpi.hdf5.tensors.StoredTensor;
import io.github.camelmpi.support.json.JsonWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ClassUtils;
import org.slf4j.LoggerFactory;

/** Writes the tensors of a model file. Each rank reads and writes an equal run of all their bytes, in whole rows. */
record TensorRows(TensorSource source, WriteRequest request, TaskContext context) implements CollectiveWrite.Source {

    @Override
    public Rows declare(RankLayout layout) throws IOException {
        Communicator ranks = context.communicator();
        Model model = ModelFiles.read(source.file(), request.staging());
        for (Path file : model.versions().keySet()) {
            if (request.exists() && Files.isSameFile(file, request.target())) {
                throw new InvalidInputException(
                        "the tensors would replace their input " + file + "; write them elsewhere");
            }
        }
        if (ranks.rank() == 0 && ModelFiles.isShard(source.file())) {
            LoggerFactory.getLogger(TensorRows.class)
                    .warn("{} is one shard of a model; for all of it, name its index or its folder", source.file());
        }
        prepareMembers(model.members());
        String group = request.columns().dataset();
        if (ranks.rank() == 0) {
            addAttributes(model, group, layout);
        }
        Partition share = Partition.of(
                model.tensors().stream()
                        .mapToLong(tensor -> tensor.spec().bytes())
                        .sum(),
                ranks.rank(),
                ranks.size());
        List<Runnable> copies = new ArrayList<>();
        long start = 0;
        for (StoredTensor tensor : model.tensors()) {
            DatasetSpec spec = tensor.spec();
            long first = rowsBefore(share.first() - start, spec);
            long rows =
                    spec.bytes() == 0 ? spec.rows() : rowsBefore(share.first() + share.count() - start, spec) - first;
            if (spec.bytes() == 0 ? ranks.rank() == 0 : rows > 0) {
                BlockSink sink = layout.tensor(new DatasetSpec(
                        Hdf5Names.absolute(group + spec.path()), spec.type(), rows, spec.rowShape(), spec.scalar()));
                copies.add(() -> sink.putAll(tensor.values(), first * spec.rowBytes()));
            }
            start += spec.bytes();
        }
        return () -> {
            for (int i = 0; i < copies.size(); i++) {
                copies.get(i).run();
                context.progress(i + 1, copies.size());
            }
            model.checkUnchanged();
            return null;
        };
    }

    /** How many of a tensor's rows begin before one of its bytes. */
    private static long rowsBefore(long position, DatasetSpec spec) {
        return position <= 0 || spec.bytes() == 0 ? 0 : Math.min(spec.rows(), (position - 1) / spec.rowBytes() + 1);
    }

    /** A member can be checked and unpacked only from its start, so each goes to the rank that has the least so far. */
    private void prepareMembers(List<NpzMember> members) {
        Communicator ranks = context.communicator();
        long[] load = new long[ranks.size()];
        for (NpzMember member : members.stream()
                .sorted(Comparator.comparingLong(NpzMember::bytes).reversed())
                .toList()) {
            int least = IntStream.range(0, load.length)
                    .reduce((a, b) -> load[b] < load[a] ? b : a)
                    .orElseThrow();
            load[least] += member.bytes();
            if (least == ranks.rank()) {
                member.prepare();
            }
        }
        ranks.barrier();
    }

    private void addAttributes(Model model, String group, RankLayout layout) {
        source.attributes()
                .forEach((name, value) -> layout.attribute(
                        group,
                        name,
                        value instanceof String
                                        || value instanceof Boolean
                                        || value instanceof Instant
                                        || value.getClass().isArray()
                                        || ClassUtils.isPrimitiveWrapper(value.getClass())
                                ? value
                                : new JsonWriter(Object::toString).argument(value)));
        model.metadata()
                .forEach((name, text) -> layout.attribute(
                        group, source.attributes().containsKey(name) ? "metadata." + name : name, text));
        model.tensors().stream()
                .filter(tensor -> !tensor.dtype().isEmpty())
                .forEach(tensor -> layout.attribute(group + tensor.spec().path(), "dtype", tensor.dtype()));
    }
}
