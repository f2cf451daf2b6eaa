package io.github.camelmpi.sweep.space;

import io.github.camelmpi.sweep.wording.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A categorical parameter. A choice that is listed twice counts once. */
public record Choice(String name, ValueType type, List<Object> choices) implements Parameter {

    public Choice {
        Declaration declaration = new Declaration(name);
        if (choices.isEmpty()) {
            throw declaration.refusal("the list of choices is empty");
        }
        choices = choices.stream()
                .map(choice -> declaration.value(type, choice))
                .distinct()
                .toList();
    }

    @Override
    public Domain domain() {
        return Domain.CATEGORICAL;
    }

    @Override
    public long size() {
        return choices.size();
    }

    @Override
    public Object value(long index) {
        return choices.get(Math.toIntExact(index));
    }

    @Override
    public Object valueAt(double position) {
        return choices.get(Math.max(0, Math.min(choices.size() - 1, (int) (position * choices.size()))));
    }

    @Override
    public double positionOf(Object value) {
        return (choices.indexOf(value) + 0.5) / choices.size();
    }

    @Override
    public Object quantile(double share) {
        return valueAt(share);
    }

    @Override
    public List<Object> grid() {
        return choices;
    }

    @Override
    public Object accept(@Nullable Object value) {
        Declaration declaration = new Declaration(name);
        Object choice = declaration.value(type, value);
        if (!choices.contains(choice)) {
            List<String> known = choices.stream().map(String::valueOf).toList();
            throw declaration.refusal(Names.unknown("choice", choice.toString(), known));
        }
        return choice;
    }
}
