package example;

import io.github.camelmpi.pipeline.Pipelines;
import io.github.camelmpi.pipeline.RunResult;
import java.util.List;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.main.Main;

/** Prints what a scatter, task routes in Java and YAML, a file and a template give. */
public final class Site extends RouteBuilder {

    public static void main(String[] arguments) {
        Main main = new Main();
        main.configure().addRoutesBuilder(new Pipelines());
        main.configure().addRoutesBuilder(new Site());
        main.start();
        try {
            ProducerTemplate routes = main.getCamelContext().createProducerTemplate();
            System.out.println("Camel " + main.getCamelContext().getVersion());
            System.out.println(routes.requestBody("mpi:scatter:inJava", List.of(1, 2)));
            System.out.println(routes.requestBody("mpi:all:inYaml", ""));
            System.out.println("rows " + routes.requestBody("direct:file", List.of("a", "b", "c")));
            System.out.println("best " + routes.requestBody("direct:sweep", "", RunResult.class).sweep().best().loss());
        } finally {
            main.stop();
        }
    }

    @Override
    public void configure() {
        from("mpi:task:inJava").setBody(simple("java ${body}"));
        from("direct:file")
                .to("mpi:write?file=rows.h5&fileExist=Extend&timeout=2m")
                .to("mpi:read:echo?file=rows.h5&dataset=data");
        templatedRoute("mpi-sweep")
                .parameter("from", "direct:sweep")
                .parameter("runs", "runs")
                .parameter("task", "score")
                .parameter("config", "classpath:space.yaml");
        templatedRoute("mpi-sweep-scheduled")
                .parameter("cron", "0 0 2 1 1 ? 2099")
                .parameter("runs", "later")
                .parameter("task", "score")
                .parameter("config", "classpath:space.yaml");
    }
}
