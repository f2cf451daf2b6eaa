package io.github.camelmpi.weights;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.kernel.LineSources;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.camel.Category;
import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.apache.camel.support.DefaultEndpoint;
import org.jspecify.annotations.Nullable;

/** Compute the weights of electrodes on MPI ranks, and write them as a SONATA file. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = "mpi-weights",
        title = "MPI Weights",
        syntax = "mpi-weights:file",
        producerOnly = true,
        category = Category.CLUSTERING,
        headersClass = WeightsHeaders.class)
public class WeightsEndpoint extends DefaultEndpoint {

    @UriPath(description = "The file to write. It may be a Simple expression.")
    @Metadata(required = true)
    private final String file;

    @UriParam
    private @Nullable String circuit;

    @UriParam
    private @Nullable String nodeSet;

    @UriParam
    private @Nullable String nodeSets;

    @UriParam(enums = "myelin,stub,deleted")
    private @Nullable String axon;

    @UriParam
    private @Nullable String compartments;

    @UriParam
    private @Nullable String segmentsOut;

    @UriParam
    private boolean float32Positions;

    @UriParam
    private @Nullable String segments;

    @UriParam
    private @Nullable String cells;

    @UriParam
    private @Nullable String electrodes;

    @UriParam
    private @Nullable String directory;

    @UriParam(defaultValue = "default")
    private String population = "default";

    private boolean populationGiven;

    @UriParam(defaultValue = "0.277")
    private double sigma = LineSources.DEFAULT_SIGMA;

    @UriParam(defaultValue = "0.5")
    private double minDistance = LineSources.DEFAULT_MIN_DISTANCE;

    @UriParam(defaultValue = "true")
    private boolean onesColumn = true;

    @UriParam(defaultValue = "Override", enums = "Override,Fail,Append")
    private String fileExist = "Override";

    @UriParam(defaultValue = "true")
    private boolean sync = true;

    @UriParam(prefix = "hints.", multiValue = true, label = "advanced")
    private Map<String, Object> hints = new LinkedHashMap<>();

    @UriParam
    private @Nullable Duration timeout;

    @UriParam
    private @Nullable Duration timeRequest;

    @UriParam
    private @Nullable String fetch;

    @UriParam
    private @Nullable String communicator;

    @UriParam(defaultValue = "mpi")
    private String mpiComponent = "mpi";

    @UriParam(label = "advanced")
    private @Nullable ExportListener listener;

    WeightsEndpoint(String uri, WeightsComponent component, String file) {
        super(uri, component);
        this.file = file;
    }

    @Override
    public Producer createProducer() {
        long given =
                Stream.of(circuit, segments, cells).filter(Objects::nonNull).count();
        if (given != 1) {
            throw new InvalidInputException("mpi-weights needs one of circuit, segments and cells, and has "
                    + (given == 0 ? "none" : "several"));
        }
        return new WeightsProducer(this);
    }

    @Override
    public Consumer createConsumer(Processor processor) {
        throw new InvalidInputException("mpi-weights cannot start a route");
    }

    public String getFile() {
        return file;
    }

    public @Nullable String getCircuit() {
        return circuit;
    }

    /** The configuration of a SONATA circuit, whose biophysical populations are exported, each under its own name. It may be a Simple expression. */
    public void setCircuit(@Nullable String circuit) {
        this.circuit = circuit;
    }

    public @Nullable String getNodeSet() {
        return nodeSet;
    }

    /** With circuit: the node set whose cells are exported. */
    public void setNodeSet(@Nullable String nodeSet) {
        this.nodeSet = nodeSet;
    }

    public @Nullable String getNodeSets() {
        return nodeSets;
    }

    /** With nodeSet: the file of node sets, in place of the circuit's own. It may be a Simple expression. */
    public void setNodeSets(@Nullable String nodeSets) {
        this.nodeSets = nodeSets;
    }

    public @Nullable String getAxon() {
        return axon;
    }

    /** With circuit or cells: what replaces every cell's axon, in place of what its template says: myelin, stub or deleted. */
    public void setAxon(@Nullable String axon) {
        this.axon = axon;
    }

    public @Nullable String getCompartments() {
        return compartments;
    }

    /** With circuit or cells: a simulator's compartment report, which gives each section's number of compartments. It may be a Simple expression. */
    public void setCompartments(@Nullable String compartments) {
        this.compartments = compartments;
    }

    public @Nullable String getSegmentsOut() {
        return segmentsOut;
    }

    /** With circuit, axon or compartments: a CSV file that takes the compartments, as segments reads them. It may be a Simple expression. */
    public void setSegmentsOut(@Nullable String segmentsOut) {
        this.segmentsOut = segmentsOut;
    }

    public boolean isFloat32Positions() {
        return float32Positions;
    }

    /** Stores the electrodes' positions as float32, as the specification has them, in place of float64. */
    public void setFloat32Positions(boolean float32Positions) {
        this.float32Positions = float32Positions;
    }

    public @Nullable String getSegments() {
        return segments;
    }

    /**
     * The CSV file of a simulator's compartments: id, section, x, y, z. Give this, cells or circuit. It may be a Simple
     * expression.
     */
    public void setSegments(@Nullable String segments) {
        this.segments = segments;
    }

    public @Nullable String getCells() {
        return cells;
    }

    /**
     * The CSV file of placed morphologies: id, morphology, x, y, z. Give this, segments or circuit. It may be a Simple
     * expression.
     */
    public void setCells(@Nullable String cells) {
        this.cells = cells;
    }

    public @Nullable String getElectrodes() {
        return electrodes;
    }

    /**
     * The CSV or JSON file of electrodes; it may be a Simple expression. Without it, the body is the electrodes: a
     * list of Electrode or of maps, JSON text, or a file.
     */
    public void setElectrodes(@Nullable String electrodes) {
        this.electrodes = electrodes;
    }

    public @Nullable String getDirectory() {
        return directory;
    }

    /**
     * The folder that relative paths start from, and that a path from an expression must stay under. The default is
     * the working directory.
     */
    public void setDirectory(@Nullable String directory) {
        this.directory = directory;
    }

    public String getPopulation() {
        return population;
    }

    @Nullable
    String givenPopulation() {
        return populationGiven ? population : null;
    }

    /** The population's name. A simulator looks for the one that its circuit uses. With circuit: the only one to export. */
    public void setPopulation(String population) {
        populationGiven = true;
        this.population = population;
    }

    public double getSigma() {
        return sigma;
    }

    /** The conductivity in S/m, for electrodes that give none. */
    public void setSigma(double sigma) {
        this.sigma = sigma;
    }

    public double getMinDistance() {
        return minDistance;
    }

    /** In micrometres. An electrode closer to a compartment counts as being this far from it. */
    public void setMinDistance(double minDistance) {
        this.minDistance = minDistance;
    }

    public boolean isOnesColumn() {
        return onesColumn;
    }

    /** Ends each row with a 1, as BlueRecording does, which sums the currents as a check. */
    public void setOnesColumn(boolean onesColumn) {
        this.onesColumn = onesColumn;
    }

    public String getFileExist() {
        return fileExist;
    }

    /** What to do if the file exists: replace it, fail, or add this population to it. */
    public void setFileExist(String fileExist) {
        if (fileExist.equalsIgnoreCase("Extend")) {
            throw new InvalidInputException(
                    "fileExist=Extend does not apply to weights, since a population is written whole; Append adds another");
        }
        this.fileExist = fileExist;
    }

    public boolean isSync() {
        return sync;
    }

    /** Waits until the file is on the disk before publishing it. */
    public void setSync(boolean sync) {
        this.sync = sync;
    }

    public Map<String, Object> getHints() {
        return hints;
    }

    /** MPI-IO hints, such as hints.striping_factor=8. */
    public void setHints(Map<String, Object> hints) {
        this.hints = hints;
    }

    public @Nullable Duration getTimeout() {
        return timeout;
    }

    /** Limits the ranks' work. There is no limit by default. */
    public void setTimeout(@Nullable Duration timeout) {
        this.timeout = timeout;
    }

    public @Nullable Duration getTimeRequest() {
        return timeRequest;
    }

    /** How long the ranks need. Under sbatch they start only in a job that has that much left. */
    public void setTimeRequest(@Nullable Duration timeRequest) {
        this.timeRequest = timeRequest;
    }

    public @Nullable String getFetch() {
        return fetch;
    }

    /** Copies the finished file to this path on the host. It may be a Simple expression. */
    public void setFetch(@Nullable String fetch) {
        this.fetch = fetch;
    }

    public @Nullable String getCommunicator() {
        return communicator;
    }

    /** Keeps the work on the ranks of the communicator with this key. */
    public void setCommunicator(@Nullable String communicator) {
        this.communicator = communicator;
    }

    public String getMpiComponent() {
        return mpiComponent;
    }

    /** The name of the mpi component whose ranks do the work. */
    public void setMpiComponent(String mpiComponent) {
        this.mpiComponent = mpiComponent;
    }

    public @Nullable ExportListener getListener() {
        return listener;
    }

    /** Hears of the file's size, warnings and progress, which otherwise go to the log. */
    public void setListener(@Nullable ExportListener listener) {
        this.listener = listener;
    }
}
