package io.github.camelmpi.pipeline;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.InvalidInputException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronSyntaxTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            30 2 * * *        | write "0 30 2 * * ?"
            */15 * * * *      | write "0 */15 * * * ?"
            0 2 * * 1-5       | write "0 0 2 ? * MON-FRI"
            0 2 * * 0         | write "0 0 2 ? * SUN"
            0 2 * * 6,7       | write "0 0 2 ? * SAT,SUN"
            0 2 * * 5-7       | write "0 0 2 ? * FRI-SUN"
            0 2 * * 0-7       | write "0 0 2 ? * SUN,MON,TUE,WED,THU,FRI,SAT"
            0 2 * * */2       | write "0 0 2 ? * SUN,TUE,THU,SAT"
            0 2 * jan mon-fri/2 | write "0 0 2 ? jan MON,WED,FRI"
            0 2 1 * 1         | write "0 0 2 1 * ?" in one route and "0 0 2 ? * MON" in another
            @weekly           | write "0 0 0 ? * SUN"
            0 25 * * *        | expected second, minute, hour
            nightly           | expected second, minute, hour
            """)
    void whatQuartzCannotReadIsRefusedWithWhatToWrite(String cron, String advice) {
        assertThatThrownBy(() -> CronSyntax.check(cron))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll(cron, advice);
    }
}
