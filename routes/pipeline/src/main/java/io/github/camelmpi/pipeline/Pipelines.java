package io.github.camelmpi.pipeline;

import java.util.Map;
import java.util.TimeZone;
import org.apache.camel.Endpoint;
import org.apache.camel.builder.RouteBuilder;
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

    @Override
    public void configure() {
        for (PipelineTemplate template : PipelineTemplate.all()) {
            RouteTemplateDefinition definition = routeTemplate(template.id());
            template.required().forEach(definition::templateParameter);
            for (String name : template.optional()) {
                if (DEFAULTS.containsKey(name)) {
                    definition.templateParameter(name, DEFAULTS.get(name));
                } else {
                    definition.templateOptionalParameter(name);
                }
            }
            if (template.trigger() == PipelineTemplate.Trigger.FILE) {
                definition.templateBean(
                        WatchedFolder.BEAN,
                        Endpoint.class,
                        given -> WatchedFolder.endpoint(
                                getContext(), TemplateArguments.of(getContext(), template, given)));
            }
            RouteDefinition route = definition
                    .templateBean(
                            "pipeline",
                            PipelineProcessor.class,
                            given -> new PipelineProcessor(
                                    getContext(), TemplateArguments.of(getContext(), template, given)))
                    .from(template.trigger().uri())
                    .streamCache("false")
                    .process("{{pipeline}}")
                    .to("{{to}}");
            if (template.trigger() == PipelineTemplate.Trigger.SCHEDULE) {
                route.routePolicy(new SchedulePolicy());
            }
        }
    }
}
