package io.github.camelmpi.examples.tuning;

import io.github.camelmpi.api.Hdf5Layout;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.RowSink;
import io.github.camelmpi.api.Share;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.WriteTask;
import java.util.ArrayList;
import java.util.List;

/** Writes a network's tensors into one file, each from the rank that was given it. */
public final class ExportTensors implements WriteTask<Network.Tensor> {

    @Override
    public Rows declare(Share<Network.Tensor> tensors, Hdf5Layout layout, TaskContext context) {
        layout.attribute("/", "loss", tensors.common(Double.class));
        List<Runnable> writes = new ArrayList<>();
        for (Network.Tensor tensor : tensors) {
            RowSink sink = layout.tensor(tensor.name(), Hdf5Type.FLOAT64, tensor.shape());
            writes.add(() -> sink.put(tensor.values()));
        }
        return () -> {
            writes.forEach(Runnable::run);
            return null;
        };
    }
}
