package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.world.Outcome;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a ticket that runs on several ranks at once. */
final class Group {

    final int width;
    /** One per rank of the lane; null when any {@link #width} ranks will do and all get the ticket's input. */
    final @Nullable List<Slice> inputs;

    List<Integer> members = List.of();
    /** The members that have not answered in this try. */
    final BitSet awaited = new BitSet();

    final List<Outcome> answers = new ArrayList<>();
    int resultBytes;
    private Outcome.@Nullable Failure cause;
    private boolean causeIsEcho;

    Group(int width, @Nullable List<Slice> inputs) {
        this.width = width;
        this.inputs = inputs;
    }

    boolean isEverywhere() {
        return inputs != null;
    }

    void begin(List<Integer> members) {
        this.members = members;
        members.forEach(awaited::set);
        answers.clear();
        resultBytes = 0;
        cause = null;
    }

    /** An echo is a failure that only followed from another member's. */
    void answer(Outcome outcome, boolean echo) {
        awaited.clear(outcome.rank());
        answers.add(outcome);
        if (outcome instanceof Outcome.Failure failure && (cause == null || (causeIsEcho && !echo))) {
            cause = failure;
            causeIsEcho = echo;
        }
    }

    /** The first cause, or else the first member's result. */
    Outcome verdict() {
        return cause != null
                ? cause
                : answers.stream()
                        .filter(answer -> answer.rank() == members.get(0))
                        .findFirst()
                        .orElseThrow();
    }
}
