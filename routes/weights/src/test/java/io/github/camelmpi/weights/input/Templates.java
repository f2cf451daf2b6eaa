package io.github.camelmpi.weights.input;

/** Templates of our own, in the three forms that real ones take. */
public final class Templates {

    private static final String COMMON = """
            begintemplate Cell
            create soma[1], axon[1], myelin[1]
            proc init(/* gid, folder */) {
              forall delete_section()
              geom_nseg()
              %s
              // delete_axon()
            }
            proc geom_nseg() {
              geom_nseg_fixed(40)
            }
            proc geom_nseg_fixed() { local chunkSize
              chunkSize = $1
              forsec all { nseg = 1 + 2*int(L/chunkSize) }
            }
            proc replace_axon() {
              L_target = 60
              nseg_total = 10
              execute1("create axon[2]", this)
              for i = 0, 1 { axon[i] { L = L_target/2  nseg = nseg_total/2 } }
              %s
            }
            proc delete_axon() {
              execute1("create axon[2]", this)
              forsec axonal { L = 30  nseg = 1 }
            }
            endtemplate Cell
            """;

    public static final String MYELIN =
            COMMON.formatted("replace_axon($4)", "create myelin[1]\n myelin { L = 1000  nseg = 5 }");
    public static final String STUB = COMMON.formatted("replace_axon()", "");
    public static final String DELETED = COMMON.formatted("delete_axon()", "");

    private Templates() {}
}
