package io.github.camelmpi.component.springboot;

import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.component.taskroute.RouteClasses;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.camel.builder.RouteBuilderLifecycleStrategy;
import org.apache.camel.spi.ComponentCustomizer;
import org.apache.camel.support.PropertyBindingSupport;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Gives each {@link MpiComponent} the properties under {@code camel.component.NAME}, as Camel Main does. */
@AutoConfiguration
public class MpiAutoConfiguration {

    @Bean
    ComponentCustomizer mpiComponentProperties(Environment environment) {
        return (name, component) -> {
            if (component instanceof MpiComponent mpi) {
                PropertyBindingSupport.build()
                        .withIgnoreCase(true)
                        .withMandatory(true)
                        .withConfigurer(mpi.getComponentPropertyConfigurer())
                        .bind(mpi.getCamelContext(), mpi, options(environment, name));
            }
        };
    }

    @Bean
    RouteBuilderLifecycleStrategy mpiTaskRouteClasses() {
        return new RouteClasses();
    }

    /** Spring spells {@code tasks[score]} as {@code tasks.score}, and Camel needs the brackets back. */
    private static Map<String, Object> options(Environment environment, String name) {
        Map<String, Object> options = new LinkedHashMap<>();
        Binder.get(environment)
                .bind(
                        ConfigurationPropertyName.adapt("camel.component." + name, '.'),
                        Bindable.mapOf(String.class, String.class))
                .orElse(Map.of())
                .forEach((key, value) -> {
                    String[] parts = key.split("\\.", 2);
                    String option = parts[0].replace("-", "");
                    options.put(parts.length == 1 ? option : option + "[" + parts[1] + "]", value);
                });
        return options;
    }
}
