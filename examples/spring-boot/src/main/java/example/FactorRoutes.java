package example;

import org.apache.camel.builder.RouteBuilder;
import org.springframework.stereotype.Component;

@Component
public class FactorRoutes extends RouteBuilder {

    @Override
    public void configure() {
        from("direct:factors").to("mpi:scatter:factorise?timeout=1m");

        from("direct:batch").to("batch:scatter:factorise");
        from("direct:ranks").to("mpi:all:introduce");

        // This route is a task: it runs on the ranks, and not in the service.
        from("mpi:task:introduce").setBody(simple("rank ${header.CamelMpiRank} of ${header.CamelMpiSize}"));
    }
}
