package io.github.camelmpi.it.collective;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import java.util.List;

/** Compares a family of collectives with the model, on some of the ranks. Returns whether this rank was one. */
public final class ModelTask implements Task<ModelTask.Case, Boolean> {

    record Case(Model.Family family, List<Integer> members, long seed) {}

    @Override
    public Boolean run(Case input, TaskContext context) {
        boolean member = input.members().contains(context.rank());
        if (member) {
            Model model = new Model(
                    context.communicators().create("model " + input.members(), input.members()), input.seed());
            input.family().check.accept(model);
        }
        return member;
    }
}
