package io.github.camelmpi.hdf5.publish;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.support.PlainRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Publishes a finished draft for a host that does not see it, and returns its size. It may run twice. */
public final class PublishTask implements Task<PublishTask.Request, Long> {

    public static final String NAME = "camel-mpi.publish";

    public record Request(TargetFile target, Path draft, boolean sync) implements PlainRecord {}

    @Override
    public Long run(Request request, TaskContext context) throws InterruptedException {
        TargetFile target = request.target();
        Path note = request.draft().resolveSibling("published-as");
        try {
            TargetFile.Version present = TargetFile.version(target.path());
            if (present != null && Files.exists(note) && Files.readString(note).equals(present.key())) {
                return present.size();
            }
            TargetFile.Version draft = TargetFile.version(request.draft());
            if (draft == null) {
                throw new MpiException("cannot publish " + target.path() + ": its draft is gone, so write again");
            }
            Files.writeString(note, draft.key());
            target.publish(request.draft(), request.sync(), () -> {});
            return draft.size();
        } catch (IOException e) {
            throw TargetFile.cannotWrite(target.path(), e);
        }
    }
}
