package io.github.camelmpi.component;

import org.apache.camel.spi.Metadata;

/** The headers of the {@code mpi:} component. */
public final class MpiHeaders {

    @Metadata(
            label = "producer",
            javaType = "String",
            description = "In: a name of your choosing for the exchange's work, by which mpi:cancel finds it.")
    public static final String KEY = "CamelMpiKey";

    @Metadata(
            label = "producer",
            javaType = "Integer",
            description = "In: the priority of the exchange's work, from -1000 to 1000, in place of the endpoint's.")
    public static final String PRIORITY = "CamelMpiPriority";

    @Metadata(javaType = "Integer", description = "After submit, and in a task route: the rank that runs the task.")
    public static final String RANK = "CamelMpiRank";

    @Metadata(javaType = "String", description = "After submit, and in a task route: that rank's machine.")
    public static final String HOST = "CamelMpiHost";

    @Metadata(javaType = "Integer", description = "After submit, and in a task route: the number of the try, from 1.")
    public static final String ATTEMPT = "CamelMpiAttempt";

    @Metadata(
            label = "producer",
            javaType = "Long",
            description = "After submit: how long the task ran on its rank, in nanoseconds.")
    public static final String DURATION_NANOS = "CamelMpiDurationNanos";

    @Metadata(
            javaType = "Integer",
            description = "After all, and in a task route: how many ranks run the work together.")
    public static final String SIZE = "CamelMpiSize";

    @Metadata(
            label = "producer",
            javaType = "Long",
            description = "After a scatter that does not stream: how many elements it had.")
    public static final String COUNT = "CamelMpiCount";

    @Metadata(
            label = "producer",
            javaType = "Long",
            description = "After a scatter that does not stream: how many elements failed.")
    public static final String FAILURES = "CamelMpiFailures";

    @Metadata(
            label = "consumer",
            javaType = "io.github.camelmpi.api.TaskContext",
            description = "In a task route: the task's context, for collectives and progress.")
    public static final String CONTEXT = "CamelMpiContext";

    @Metadata(
            label = "producer",
            javaType = "String",
            description = "After write, or a submit with fetch: the file's absolute path, as the ranks know it.")
    public static final String FILE = "CamelMpiFile";

    @Metadata(
            label = "producer",
            javaType = "String",
            description = "With the option fetch: the absolute path of the host's copy.")
    public static final String FETCHED = "CamelMpiFetched";

    @Metadata(
            label = "producer",
            javaType = "String",
            description =
                    "In: what tells a write from a repeat of it, such as a message's id. A file takes each key once.")
    public static final String WRITE_KEY = "CamelMpiWriteKey";

    @Metadata(
            label = "producer",
            javaType = "Boolean",
            description =
                    "After a write that has a key: whether the file had that key already, so that nothing was written.")
    public static final String WRITE_REPEATED = "CamelMpiWriteRepeated";

    private MpiHeaders() {}
}
