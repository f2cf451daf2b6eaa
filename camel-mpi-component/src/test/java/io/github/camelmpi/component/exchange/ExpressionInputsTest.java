package io.github.camelmpi.component.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionInputsTest {

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "n_${header.job}.h5 |",
                "${header.job}_${header.nojob}.h5 | ${header.nojob}",
                "n_${variable.v}.h5 | ${variable.v}",
                "${iif(${header.nojob} == null, 'a', 'b')}.h5 |"
            })
    void aMissingInputIsNamedUnlessTheExpressionHandlesIt(String expression, String missing) throws Exception {
        try (CamelContext context = new DefaultCamelContext()) {
            context.start();
            Exchange exchange = new DefaultExchange(context);
            exchange.getMessage().setHeader("job", 1);

            assertThat(new ExpressionInputs(expression, context)
                            .missingIn(exchange)
                            .orElse(null))
                    .isEqualTo(missing);
        }
    }
}
