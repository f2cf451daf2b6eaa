package io.github.camelmpi.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ErrorTallyTest {

    private static final String RULE = "-".repeat(74) + "\n";
    private static final String ADVICE = RULE + "Primary job  terminated normally, but 1 process returned\n" + RULE;

    @Test
    void theHeadlineOfAnMpiProgramIsNotItsLaunchersAdvice() {
        String start = "`./solve` exited with status 139 (SIGSEGV); its standard error ends:\n";
        assertThat(ErrorTally.headline(start + "diverged\n" + ADVICE + ADVICE)).isEqualTo("diverged");
        assertThat(ErrorTally.headline(start + "routing requirements).\n" + RULE + "No route to host\n" + ADVICE))
                .isEqualTo("No route to host");
        assertThat(ErrorTally.headline(start + "[node1:4242] *** End of error message ***\n" + ADVICE))
                .isEqualTo("exited with status 139 (SIGSEGV)");
    }
}
