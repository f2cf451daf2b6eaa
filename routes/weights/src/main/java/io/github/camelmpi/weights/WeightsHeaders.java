package io.github.camelmpi.weights;

import org.apache.camel.spi.Metadata;

/** The headers of {@code mpi-weights:}. */
public final class WeightsHeaders {

    @Metadata(
            description = "How many weights were computed at the minimum distance, as their electrode was closer.",
            javaType = "long")
    public static final String CLAMPED = "CamelMpiWeightsClamped";

    private WeightsHeaders() {}
}
