package io.github.camelmpi.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.sweep.config.SweepConfiguration;
import java.time.Duration;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.main.Main;
import org.apache.camel.spi.PropertyConfigurerGetter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionFormsTest {

    private final Main main = new Main();

    @AfterEach
    void stop() {
        main.stop();
    }

    @ParameterizedTest
    @CsvSource({"1.5h,5400000", "1H,3600000", "30m1h,5400000", "PT2S,2000", "90,90"})
    void aPropertyAndAUriReadATimeAlike(String text, long millis) {
        CamelContext context = start("idle-timeout", text);

        assertThat(new Duration[] {
                    context.getComponent("mpi", MpiComponent.class)
                            .getConfiguration()
                            .getIdleTimeout(),
                    timeoutOf(context.getEndpoint("mpi:submit:a?timeout=" + text)),
                    context.getEndpoint("mpi-sweep:a?timeBudget=" + text, MpiSweepEndpoint.class)
                            .getOptions()
                            .getTimeBudget()
                })
                .containsOnly(Duration.ofMillis(millis));
    }

    @Test
    void aFileReadsItAlikeToo() {
        assertThat(SweepConfiguration.parse("hyperparameter: {x: {domain: uniform, data: [0, 1]}}\ntime_budget: 1.5h")
                        .timeBudget())
                .contains(Duration.ofMinutes(90));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mpi:submit:a?timeout=1m30       | timeout: "1m30" is not a time
            mpi:submit:a?failureRetries=1.5 | failureRetries is "1.5", expected a whole number
            mpi-sweep:a?timeBudget=1w       | timeBudget: "1w" is not a time
            mpi-sweep:a?seed=1_000          | seed is "1_000", expected a whole number
            """)
    void whatCamelWouldMisreadInAUriIsRefused(String uri, String reason) {
        CamelContext context = start("ranks", "1");

        assertThatThrownBy(() -> context.getEndpoint(uri)).hasStackTraceContaining(reason);
    }

    @Test
    void aSizeIsNotReadAsMinutes() {
        assertThatThrownBy(() -> start("maxPayloadBytes", "64m"))
                .hasStackTraceContaining("maxPayloadBytes is \"64m\", expected a whole number");
    }

    private CamelContext start(String option, String value) {
        main.addProperty("camel.component.mpi.lazyLaunch", "true");
        main.addProperty("camel.component.mpi." + option, value);
        main.start();
        return main.getCamelContext();
    }

    private static Duration timeoutOf(Endpoint endpoint) {
        PropertyConfigurerGetter options =
                (PropertyConfigurerGetter) endpoint.getComponent().getEndpointPropertyConfigurer();
        return (Duration) options.getOptionValue(endpoint, "timeout", false);
    }
}
