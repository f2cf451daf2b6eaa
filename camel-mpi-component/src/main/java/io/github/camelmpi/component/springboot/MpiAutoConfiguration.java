package io.github.camelmpi.component.springboot;

import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.component.taskroute.discovery.RouteClassMarker;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.camel.builder.RouteBuilderLifecycleStrategy;
import org.apache.camel.spi.ComponentCustomizer;
import org.apache.camel.spi.PropertyConfigurerGetter;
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
                        .bind(mpi.getCamelContext(), mpi, options(environment, name, mpi));
            }
        };
    }

    @Bean
    RouteBuilderLifecycleStrategy mpiTaskRouteClasses() {
        return new RouteClassMarker();
    }

    private static Map<String, Object> options(Environment environment, String name, MpiComponent component) {
        Map<String, Object> options = new LinkedHashMap<>();
        Binder.get(environment)
                .bind(
                        ConfigurationPropertyName.adapt("camel.component." + name, '.'),
                        Bindable.mapOf(String.class, String.class))
                .orElse(Map.of())
                .forEach((key, value) -> options.putIfAbsent(inCamelsSpelling(key, component), value));
        return options;
    }

    /** Spring gives {@code tasks[score]} as {@code tasks.score}, and a variable's LAZY_LAUNCH as {@code lazy.launch}. */
    private static String inCamelsSpelling(String key, MpiComponent component) {
        String whole = key.replaceAll("[-_.]", "");
        if (component.getComponentPropertyConfigurer() instanceof PropertyConfigurerGetter known
                && known.getOptionType(whole, true) != null) {
            return whole;
        }
        String[] parts = key.split("\\.", 2);
        return parts.length == 1 ? key : parts[0].replaceAll("[-_]", "") + "[" + parts[1] + "]";
    }
}
