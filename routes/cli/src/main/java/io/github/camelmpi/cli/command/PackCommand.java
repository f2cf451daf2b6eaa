package io.github.camelmpi.cli.command;

import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.cli.options.CommonOptions;
import io.github.camelmpi.cli.runner.RouteRunner;
import io.github.camelmpi.cli.terminal.ExitStatus;
import io.github.camelmpi.cli.terminal.Terminal;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "pack", description = "Makes a single HDF5 file of one that was extended, and can compress it.")
public final class PackCommand implements Callable<Integer> {

    @Parameters(paramLabel = "FILE", description = "The file, which is replaced.")
    private Path file = Path.of("");

    @Option(names = "--gzip", description = "Compress its datasets.")
    private boolean gzip;

    @Mixin
    private final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() throws Exception {
        return RouteRunner.run(common.settings(), runner -> {
            String uri = "mpi:pack?directory=/&file=${body}" + (gzip ? "&compression=gzip" : "");
            WriteResult packed = runner.request(runner.world().pathOnRanks(file), uri, WriteResult.class);
            Terminal.print(file + " is a single file of " + packed.bytes() + " bytes.");
            return ExitStatus.DONE;
        });
    }
}
