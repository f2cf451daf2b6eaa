package io.github.camelmpi.weights;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.component.PathOption;
import io.github.camelmpi.support.TextDecoder;
import io.github.camelmpi.weights.export.ExportTask;
import io.github.camelmpi.weights.input.electrodes.ElectrodeList;
import io.github.camelmpi.world.World;
import java.io.File;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.camel.AsyncCallback;
import org.apache.camel.AsyncProducer;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.WrappedFile;
import org.apache.camel.support.DefaultAsyncProducer;
import org.apache.camel.support.ExchangeHelper;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;

/** Prepares an export on the route's thread, then hands the exchange to {@code mpi:write}. */
final class WeightsProducer extends DefaultAsyncProducer {

    private static final String FILE = "CamelMpiWeightsFile";

    private static final String COPY = "CamelMpiWeightsCopy";

    private final WeightsEndpoint endpoint;
    private final Export.Options exportOptions;
    private final PathOption file;
    private final CircuitOption circuit;
    private final @Nullable PathOption segmentsOut;
    private final @Nullable PathOption electrodes;

    private final @Nullable PathOption fetch;
    private @Nullable AsyncProducer write;

    WeightsProducer(WeightsEndpoint endpoint) {
        super(endpoint);
        this.endpoint = endpoint;
        exportOptions = new Export.Options(
                endpoint.getPopulation(),
                endpoint.getSigma(),
                endpoint.getMinDistance(),
                endpoint.isOnesColumn(),
                endpoint.isFloat32Positions(),
                endpoint.getCommunicator());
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
        Export export = new Export(
                world,
                exportOptions,
                file.onRanks(exchange, world),
                segmentsOut == null ? null : segmentsOut.onRanks(exchange, world),
                fetch == null ? null : fetch.of(exchange));
        WriteInput input = export.prepare(electrodes(exchange, export), circuit.of(exchange, world), listener);
        exchange.setProperty(FILE, export.out().toString());
        if (export.copy() != null) {
            exchange.setProperty(COPY, export.copy().toString());
        }
        return input;
    }

    private ElectrodeList electrodes(Exchange exchange, Export export) {
        Path folder = export.fieldFolder(Path.of(""));
        if (electrodes != null) {
            return export.readElectrodes(electrodes.of(exchange));
        }
        Message message = exchange.getMessage();
        Object body = message.getBody();
        if (body instanceof Path path) {
            return export.readElectrodes(path);
        } else if (body instanceof File || body instanceof WrappedFile) {
            File local = Objects.requireNonNull(message.getBody(File.class), "a local file");
            return export.readElectrodes(local.toPath());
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

    /** A failed exchange gets its body back, for the error handler. */
    private static void finish(Exchange exchange, @Nullable Object original) {
        Message message = exchange.getMessage();
        exchange.removeProperty(FILE);
        exchange.removeProperty(COPY);
        if (exchange.getException() == null && message.getBody() instanceof WriteResult result) {
            message.setHeader(WeightsHeaders.CLAMPED, Export.clamped(result));
        } else {
            message.setBody(original);
        }
    }
}
