package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PruningCommandTest {

    private static final String SWEEP =
            "$CLI sweep space.yaml --out out --ranks 1 --trials 2 --pruner asha --max-steps 3 ";
    private static final String REGEX = "--report-regex 'epoch (?<step>\\d+) val_loss=(?<loss>\\S+)' ";

    @TempDir
    Path folder;

    @BeforeEach
    void writeTheSpace() throws IOException {
        Files.writeString(
                folder.resolve("space.yaml"),
                "hyperparameter: {n: {domain: uniform, data: [1, 9], type: int}}\ntry_first: [{n: 2}, {n: 8}]\nsave_time: 5m");
    }

    @Test
    void anUnmodifiedScriptIsPrunedAndItsChildHasTimeToSave() throws Exception {
        Files.writeString(folder.resolve("train.py"), """
                import os, signal, sys, time
                def save(*_):
                    time.sleep(4.5)
                    open(os.environ["CAMEL_MPI_TRIAL_DIR"] + "/checkpoint", "w").write("saved")
                    sys.exit(0)
                signal.signal(signal.SIGTERM, save)
                for epoch in range(3):
                    print(f"epoch {epoch} val_loss={int(sys.argv[1]) - epoch / 4}, lr=0.1")
                    while sys.argv[1] == "8":
                        time.sleep(1)
                print("done")
                """);

        Invocation sweep = Invocation.shell(folder, SWEEP + REGEX + "-- sh -c 'python3 train.py $1; true' sh {n}")
                .exitsWith(0);

        assertThat(sweep.out()).startsWith("{\"trial\":0,\"loss\":1.5,");
        assertThat(folder.resolve("out/trials/1/checkpoint")).hasContent("saved");
        assertThat(folder.resolve("out/curves.csv"))
                .hasContent("trial,step,loss\n0,0,2.0\n0,1,1.75\n0,2,1.5\n1,0,8.0\n");
        assertThat(folder.resolve("out/trials.csv")).content().contains("\n1,pruned,8.0,");
        Files.delete(folder.resolve("out/status.json"));
        assertThat(Invocation.shell(folder, "$CLI status out").exitsWith(0).out())
                .contains("2 done, 0 failed");
    }

    @ParameterizedTest
    @CsvSource({
        "--persistent, json, stdout",
        "--persistent, text, stderr",
        "--answer-pipe, json, answers",
        "--answer-pipe, text, stdout"
    })
    void aPersistentProgramReportsIsToldToStopAndGetsItsFolder(String mode, String form, String stream)
            throws Exception {
        Files.writeString(folder.resolve("serve.py"), """
                import json, os, sys, time
                answers = open(os.environ["CAMEL_MPI_RESULT"], "w", 1) if "CAMEL_MPI_RESULT" in os.environ else sys.stdout
                reports = getattr(sys, sys.argv[2], answers)
                for line in sys.stdin:
                    n = json.loads(line)["n"]
                    trial = json.load(open(os.environ["CAMEL_MPI_TRIAL_FILE"]))
                    open(trial["trial_dir"] + "/pid", "w").write(str(os.getpid()))
                    for step in (1, 2, 3):
                        report = json.dumps({"report": {"step": step, "loss": n}})
                        print(report if sys.argv[1] == "json" else f"epoch {step} val_loss={n}", file=reports)
                        if n == 8:
                            while not os.path.exists(os.environ["CAMEL_MPI_STOP"]):
                                time.sleep(0.01)
                            break
                    print(n, file=answers)
                """);

        Invocation.shell(folder, SWEEP + REGEX + mode + " -- python3 serve.py " + form + " " + stream)
                .exitsWith(0);

        assertThat(folder.resolve("out/curves.csv"))
                .hasContent("trial,step,loss\n0,1,2.0\n0,2,2.0\n0,3,2.0\n1,1,8.0\n");
        assertThat(folder.resolve("out/trials.csv")).content().contains("\n0,ok,2.0,", "\n1,pruned,8.0,");
        assertThat(folder.resolve("out/trials/1/pid")).hasSameTextualContentAs(folder.resolve("out/trials/0/pid"));
    }

    @Test
    void anInactiveParametersArgumentIsLeftOut() throws Exception {
        Files.writeString(folder.resolve("space.yaml"), """
                hyperparameter:
                  kernel: {domain: categorical, data: [rbf, poly]}
                  degree: {domain: categorical, data: [3], when: {kernel: poly}}
                """);
        Files.writeString(folder.resolve("note.sh"), "echo \"$@\" $(cat) >> ran; echo 1");

        Invocation.shell(
                        folder,
                        "$CLI sweep space.yaml --out out --ranks 1 -- sh note.sh --degree {degree} -v --power={degree} {kernel} d={degree}")
                .exitsWith(0);

        assertThat(Files.readAllLines(folder.resolve("ran")))
                .containsExactlyInAnyOrder(
                        "-v rbf {\"kernel\":\"rbf\"}",
                        "--degree 3 -v --power=3 poly d=3 {\"kernel\":\"poly\",\"degree\":3}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"echo done", "echo epoch 2 val_loss=7"})
    void aPrintedResultIsNotReplacedByAReport(String after) throws Exception {
        Files.writeString(
                folder.resolve("train.sh"),
                "echo 42; echo epoch 1 val_loss=9; echo '{\"loss\": 0.5, \"k\": 1}'; " + after);

        assertThat(Invocation.shell(
                                folder,
                                "$CLI sweep space.yaml --out out --ranks 1 --trials 1 " + REGEX + "-- sh train.sh")
                        .exitsWith(0)
                        .out())
                .contains("\"loss\":0.5", "\"k\":1");
    }

    @Test
    void aReportRegexWithoutItsGroupsIsRefused() throws Exception {
        assertThat(Invocation.shell(folder, SWEEP + "--report-regex 'loss=(.*)' -- true")
                        .exitsWith(2)
                        .err())
                .contains("needs two named groups");
    }
}
