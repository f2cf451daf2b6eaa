package io.github.camelmpi.pipeline;

import java.io.File;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.Function;
import org.apache.camel.Endpoint;
import org.apache.camel.RouteTemplateContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.file.FileEndpoint;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.RouteTemplateDefinition;

/**
 * The route templates {@code mpi-sweep}, {@code mpi-export} and {@code mpi-sweep-export}, each also with the suffix
 * {@code -scheduled} or {@code -on-file}. Add this builder to a context, then make routes from them:
 *
 * <pre>{@code
 * templatedRoute("mpi-sweep-scheduled")
 *         .parameter("cron", "0 0 2 * * ?")
 *         .parameter("task", "score")
 *         .parameter("config", "space.yaml")
 *         .parameter("runs", "runs/nightly");
 * }</pre>
 */
public class Pipelines extends RouteBuilder {

    // A placeholder without a value would be looked up in the environment, where compilers set INCLUDE.
    private static final Map<String, String> DEFAULTS = Map.of(
            "from", "timer:camel-mpi?repeatCount=1&delay=0",
            "to", "log:io.github.camelmpi.pipeline?level=DEBUG",
            "include", ".*",
            "timeZone", TimeZone.getDefault().getID());

    /** Misfire instruction 2 tells Quartz to drop what it missed by more than its threshold. */
    private static final String SCHEDULE = "quartz:camel-mpi/{{pipeline}}?cron={{cron}}&stateful=true"
            + "&trigger.misfireInstruction=2&trigger.timeZone=RAW({{timeZone}})";

    @Override
    public void configure() {
        PipelineTemplate.all().forEach(this::define);
    }

    private void define(PipelineTemplate template) {
        RouteTemplateDefinition definition = routeTemplate(template.id());
        template.required().forEach(definition::templateParameter);
        for (String name : template.optional()) {
            if (DEFAULTS.containsKey(name)) {
                definition.templateParameter(name, DEFAULTS.get(name));
            } else {
                definition.templateOptionalParameter(name);
            }
        }
        Function<RouteTemplateContext, TemplateArguments> arguments =
                given -> TemplateArguments.of(getContext(), template, given);
        RouteDefinition route = switch (template.trigger()) {
            case ENDPOINT -> definition.from("{{from}}");
            case SCHEDULE -> definition.from(SCHEDULE).routePolicy(new SchedulePolicy());
            case FILE ->
                definition
                        .templateBean("inboxEndpoint", Endpoint.class, given -> inbox(arguments.apply(given)))
                        .from("ref:{{inboxEndpoint}}");
        };
        definition.templateBean(
                "pipeline",
                PipelineProcessor.class,
                given -> new PipelineProcessor(getContext(), arguments.apply(given)));
        route.streamCache("false").process("{{pipeline}}").to("{{to}}");
    }

    /**
     * The endpoint that watches a folder, built without a URI, in which not every path can be written. A file is taken
     * once it has stopped changing. No marker file is made, which a killed host would leave. The pipeline moves the
     * file itself, by how its run ended and not by how its exchange did.
     */
    private FileEndpoint inbox(TemplateArguments arguments) {
        File folder = new File(arguments.get("inbox"));
        String include = arguments.get("include");
        // Two routes may watch one folder for different names, and Camel tells endpoints apart by this text.
        String name = folder.toURI().toASCIIString() + "?include=" + URLEncoder.encode(include, StandardCharsets.UTF_8);
        FileEndpoint endpoint = new FileEndpoint(name, getContext().getComponent("file"));
        endpoint.setFile(folder);
        // Otherwise Camel lists nothing in an inbox whose own name begins with a dot, as . and .. do.
        endpoint.setIncludeHiddenDirs(true);
        endpoint.setInclude(include);
        endpoint.setExcludeExt("tmp,part");
        endpoint.setSortBy("file:modified");
        endpoint.setNoop(true);
        endpoint.setIdempotent(false);
        endpoint.setReadLock("changed");
        endpoint.setReadLockMarkerFile(false);
        endpoint.setReadLockMinLength(0);
        return endpoint;
    }
}
