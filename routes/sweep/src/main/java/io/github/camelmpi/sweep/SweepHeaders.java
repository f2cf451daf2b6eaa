package io.github.camelmpi.sweep;

import org.apache.camel.spi.Metadata;

/** The headers of the {@code mpi-sweep:} component. */
public final class SweepHeaders {

    @Metadata(javaType = "String", description = "In: a folder below out, for this exchange's sweep.")
    public static final String FOLDER = "CamelMpiSweepFolder";

    @Metadata(
            javaType = "Integer",
            description = "The number of the best trial; at trialEndpoint, of the finished one.")
    public static final String TRIAL = "CamelMpiSweepTrial";

    @Metadata(javaType = "Double", description = "That trial's loss, if it succeeded.")
    public static final String LOSS = "CamelMpiSweepLoss";

    @Metadata(javaType = "String", description = "That trial's status: ok, failed, timeout, pruned or infeasible.")
    public static final String STATUS = "CamelMpiSweepStatus";

    private SweepHeaders() {}
}
