package io.github.camelmpi.hdf5.io;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.collective.CollectiveRuntime;
import io.github.camelmpi.collective.CollectiveSession;
import io.github.camelmpi.hdf5.publish.FileExist;
import io.github.camelmpi.hdf5.request.WriteRequest;
import io.github.camelmpi.hdf5.rows.ColumnOptions;
import io.github.camelmpi.transport.Channel;
import io.github.camelmpi.transport.SharedFile;
import io.github.camelmpi.transport.threads.ThreadTransport;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlockWriterTest {

    /** Counts collective writes. As ROMIO, it refuses a negative offset. */
    private static final class CountingFile implements SharedFile {
        boolean romio;
        int collectiveWrites;

        @Override
        public int write(long offset, ByteBuffer data, boolean collective) {
            if (romio && offset < 0) {
                throw new MpiException("invalid offset");
            }
            collectiveWrites += collective ? 1 : 0;
            return data.remaining();
        }

        @Override
        public void sync() {}

        @Override
        public void close() {}
    }

    @ParameterizedTest
    @CsvSource({"true, 1", "false, 64"})
    void withRomioTheRanksCommitToOneWriteAtATime(boolean romio, int writesPerRound, @TempDir Path folder) {
        CountingFile file = new CountingFile();
        file.romio = romio;
        Channel channel = opening(file, ThreadTransport.create(1).get(0).world());
        WriteRequest request = new WriteRequest(
                "",
                folder.resolve("out"),
                folder,
                folder,
                FileExist.Override,
                false,
                0,
                "",
                false,
                true,
                64,
                Map.of(),
                new ColumnOptions("", 1, Map.of()));

        try (CollectiveRuntime runtime = new CollectiveRuntime(channel, Duration.ZERO, (key, members) -> {})) {
            CollectiveSession session = runtime.enter(1, List.of(0));
            try (BlockWriter writer = new BlockWriter(request, request.draft(), session.communicator())) {
                writer.write(0, ByteBuffer.allocateDirect(8));
                writer.finish();
            }
            session.leave(null);
        }

        assertThat(file.collectiveWrites).isEqualTo(writesPerRound);
    }

    private static Channel opening(SharedFile file, Channel channel) {
        InvocationHandler handler = (proxy, method, arguments) -> switch (method.getName()) {
            case "openFile" -> file;
            case "duplicate" -> proxy;
            default -> method.invoke(channel, arguments);
        };
        return (Channel)
                Proxy.newProxyInstance(Channel.class.getClassLoader(), new Class<?>[] {Channel.class}, handler);
    }
}
