package io.github.camelmpi.weights;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.component.PathOption;
import io.github.camelmpi.support.TextDecoder;
import io.github.camelmpi.weights.export.ExportPlan;
import io.github.camelmpi.weights.export.ExportTask;
import io.github.camelmpi.weights.input.circuit.CircuitFile;
import io.github.camelmpi.weights.input.circuit.CircuitFile.Form;
import io.github.camelmpi.weights.input.electrodes.ElectrodeList;
import io.github.camelmpi.weights.sonata.Population;
import io.github.camelmpi.world.RemoteFiles;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import java.io.File;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.camel.AsyncCallback;
import org.apache.camel.AsyncProducer;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.WrappedFile;
import org.apache.camel.support.DefaultAsyncProducer;
import org.apache.camel.support.ExchangeHelper;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;

/** Checks the inputs and divides the cells among the ranks on the route's thread, then hands the exchange to {@code mpi:write}. */
final class WeightsProducer extends DefaultAsyncProducer {

    private static final String FILE = "CamelMpiWeightsFile";

    private static final String COPY = "CamelMpiWeightsCopy";

    private final WeightsEndpoint endpoint;
    private final PathOption file;
    private final CircuitOption circuit;
    private final @Nullable PathOption segmentsOut;
    private final @Nullable PathOption electrodes;

    private final @Nullable PathOption fetch;
    private @Nullable AsyncProducer write;

    WeightsProducer(WeightsEndpoint endpoint) {
        super(endpoint);
        this.endpoint = endpoint;

        file = path("file", endpoint.getFile());
        circuit = new CircuitOption(endpoint, this::path);
        segmentsOut = endpoint.getSegmentsOut() == null ? null : path("segmentsOut", endpoint.getSegmentsOut());
        electrodes = endpoint.getElectrodes() == null ? null : path("electrodes", endpoint.getElectrodes());
        fetch = endpoint.getFetch() == null
                ? null
                : new PathOption("fetch", endpoint.getFetch(), null, endpoint.getCamelContext());
    }

    private PathOption path(String option, String text) {
        return new PathOption(option, text, endpoint.getDirectory(), endpoint.getCamelContext());
    }

    @Override
    protected void doStart() throws Exception {
        Map<String, Object> options = new LinkedHashMap<>();
        options.put("file", "${exchangeProperty." + FILE + "}");
        options.put("directory", File.separator);
        options.put("fileExist", endpoint.getFileExist());
        options.put("sync", endpoint.isSync());
        endpoint.getHints().forEach((key, value) -> options.put("hints." + key, value));
        if (endpoint.getTimeout() != null) {
            options.put("timeout", endpoint.getTimeout().toMillis());
        }
        if (endpoint.getTimeRequest() != null) {
            options.put("timeRequest", endpoint.getTimeRequest().toMillis());
        }
        if (fetch != null) {
            options.put("fetch", "/${exchangeProperty." + COPY + "}");
        }
        if (endpoint.getCommunicator() != null) {
            options.put("communicator", endpoint.getCommunicator());
        }
        write = mpi().createEndpoint(endpoint.getMpiComponent() + ":write:" + ExportTask.NAME, options)
                .createAsyncProducer();
        ServiceHelper.startService(write.getEndpoint(), write);
    }

    @Override
    protected void doStop() {
        if (write != null) {
            ServiceHelper.stopService(write, write.getEndpoint());
        }
    }

    private MpiComponent mpi() {
        if (endpoint.getCamelContext().getComponent(endpoint.getMpiComponent()) instanceof MpiComponent mpi) {
            return mpi;
        }
        throw new InvalidInputException(
                "mpiComponent is " + endpoint.getMpiComponent() + ", which is no mpi component");
    }

    @Override
    public boolean process(Exchange exchange, AsyncCallback callback) {
        Object original = exchange.getMessage().getBody();
        try {
            exchange.getMessage().setBody(prepare(exchange));
        } catch (RuntimeException e) {
            exchange.setException(e);
            callback.done(true);
            return true;
        }
        return Objects.requireNonNull(write).process(exchange, synchronous -> {
            finish(exchange, original);
            callback.done(synchronous);
        });
    }

    private WriteInput prepare(Exchange exchange) {
        ExportListener listener = Objects.requireNonNullElseGet(endpoint.getListener(), LoggingListener::new);
        World world = mpi().world();
        boolean remote = world.remoteFiles().isPresent();
        Path out = file.onRanks(exchange, world);
        int ranks = world.groupSize(endpoint.getCommunicator());

        Optional<Path> copy = Optional.ofNullable(fetch).map(option -> option.of(exchange));
        Path segments = segmentsOut == null ? null : segmentsOut.onRanks(exchange, world);
        if (segments != null && segments.normalize().equals(out.normalize())) {
            throw new InvalidInputException("the weights and the segments would both be written to " + out);
        }
        List<Path> outputsHere = Stream.concat(
                        remote ? Stream.empty() : Stream.of(out, segments).filter(Objects::nonNull), copy.stream())
                .toList();
        ElectrodeList given =
                electrodes(exchange, outputsHere, world.remoteFiles().map(RemoteFiles::directory));
        given.notices().forEach(listener::notice);
        given.requireExportable(endpoint.getPopulation(), !remote);

        CircuitFile cells = circuit.of(exchange, world);
        copy.filter(path -> !remote).ifPresent(path -> ExportPlan.input(Path.of(cells.path()), path));
        ExportPlan.Request request = new ExportPlan.Request(
                cells, given.electrodes(), out.toString(), Objects.toString(segments, null), ranks);
        ExportPlan plan = remote || cells.needsHdf5()
                ? world.call(
                        TaskSpec.of(ExportPlan.OnRank.NAME).withCommunicator(endpoint.getCommunicator()),
                        request,
                        ExportPlan.class)
                : ExportPlan.of(request);
        Population population = new Population(
                endpoint.getPopulation(),
                given.electrodes(),
                endpoint.getSigma(),
                endpoint.isOnesColumn(),
                plan.neuriteTypes());
        announce(cells, plan, listener);
        ExportProgress progress = new ExportProgress(listener, out, plan, population);

        exchange.setProperty(FILE, out.toString());
        copy.ifPresent(path -> exchange.setProperty(COPY, path.toString()));
        return WriteInput.of(plan.ranges())
                .withCommon(new ExportTask.Request(
                        cells,
                        population,
                        endpoint.getMinDistance(),
                        endpoint.isFloat32Positions(),
                        request.segmentsOut()))
                .withProgress(progress);
    }

    /** @param cluster the folder that field files are named from, if they are not the host's as the electrodes are */
    private ElectrodeList electrodes(Exchange exchange, List<Path> outputs, Optional<Path> cluster) {
        Function<Path, ElectrodeList> read = path -> {
            outputs.forEach(output -> ExportPlan.input(path, output));
            return ElectrodeList.read(path, cluster.orElse(path.resolveSibling("")));
        };
        Path folder = cluster.orElse(Path.of(""));
        if (electrodes != null) {
            return read.apply(electrodes.of(exchange));
        }
        Message message = exchange.getMessage();
        Object body = message.getBody();
        if (body instanceof Path path) {
            return read.apply(path);
        } else if (body instanceof File || body instanceof WrappedFile) {
            File local = Objects.requireNonNull(message.getBody(File.class), "a local file");
            return read.apply(local.toPath());
        } else if (body instanceof Iterable<?> items) {
            return ElectrodeList.of(items, folder);
        } else if (body instanceof Object[] items) {
            return ElectrodeList.of(Arrays.asList(items), folder);
        }
        boolean fileContent = (body instanceof byte[] || body instanceof InputStream)
                && ExchangeHelper.getCharsetName(exchange, false) == null;
        String text = fileContent
                ? TextDecoder.decode("the message body", Objects.requireNonNull(message.getBody(byte[].class)))
                : message.getBody(String.class);
        if (text == null || !ElectrodeList.isJson(text)) {
            throw new InvalidInputException("mpi-weights has no electrodes option, and the body is "
                    + (body == null ? "empty" : "a " + body.getClass().getName())
                    + ", expected a list of electrodes, JSON text or a file");
        }
        return ElectrodeList.parse(text, folder);
    }

    private static void announce(CircuitFile cells, ExportPlan plan, ExportListener listener) {
        plan.notices().forEach(listener::notice);
        if (cells.form() == Form.CELLS && !cells.followsSimulator()) {
            listener.notice("rows made from a morphology's points are not a simulator's compartments;"
                    + " for a simulation, export its circuit or its segments");
        }
        Optional.ofNullable(plan.distanceIfFar())
                .ifPresent(distance -> listener.notice(String.format(
                        Locale.ROOT,
                        "no electrode lies near any cell: the closest is %,.0f µm or more away;"
                                + " are both in µm, and in the same coordinates?",
                        distance)));
    }

    /** A failed exchange gets its body back, for the error handler. */
    private static void finish(Exchange exchange, @Nullable Object original) {
        Message message = exchange.getMessage();
        exchange.removeProperty(FILE);
        exchange.removeProperty(COPY);
        if (exchange.getException() == null && message.getBody() instanceof WriteResult result) {
            long clamped = 0;
            for (Object summary : result.summaries()) {
                clamped += summary instanceof Long count ? count : 0;
            }
            message.setHeader(WeightsHeaders.CLAMPED, clamped);
        } else {
            message.setBody(original);
        }
    }
}
