package io.github.camelmpi.sweep.space;

import io.github.camelmpi.sweep.value.ChoiceForms;
import io.github.camelmpi.sweep.value.ChoiceList;
import io.github.camelmpi.sweep.value.JsonValues;
import io.github.camelmpi.sweep.value.UnknownName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A categorical parameter. A choice that is listed twice counts once. */
public record Choice(String name, ValueType type, List<@Nullable Object> choices) implements Parameter {

    public Choice {
        ParameterParser declaration = new ParameterParser(name);
        if (choices.isEmpty()) {
            throw declaration.refusal("the list of choices is empty");
        }
        // The choices of another parameter bring their written forms along.
        ChoiceList converted = declaration.choices(type, choices, false);
        choices = choices instanceof ChoiceList && converted.equals(choices) ? choices : converted;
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
    public @Nullable Object value(long index) {
        return choices.get(Math.toIntExact(index));
    }

    @Override
    public @Nullable Object valueAt(double position) {
        return choices.get(Math.max(0, Math.min(choices.size() - 1, (int) (position * choices.size()))));
    }

    @Override
    public double positionOf(@Nullable Object value) {
        return (choices.indexOf(value) + 0.5) / choices.size();
    }

    @Override
    public @Nullable Object quantile(double share) {
        return valueAt(share);
    }

    @Override
    public List<@Nullable Object> grid() {
        return choices;
    }

    @Override
    public @Nullable Object accept(@Nullable Object value) {
        ParameterParser declaration = new ParameterParser(name);
        Object choice = type == ValueType.ANY ? ownForm(declaration.written(value)) : declaration.value(type, value);
        if (choices.contains(choice)) {
            return choice;
        }
        List<String> known = ((ChoiceList) choices)
                .written().stream()
                        .map(written -> written instanceof String text ? text : JsonValues.text(written))
                        .toList();
        int byText = type == ValueType.ANY ? known.indexOf(String.valueOf(value)) : -1;
        if (byText < 0) {
            throw declaration.refusal(UnknownName.message("choice", String.valueOf(value), known));
        }
        return choices.get(byText);
    }

    private @Nullable Object ownForm(@Nullable Object written) {
        Object exact = ChoiceForms.exact(written);
        int index = choices.indexOf(choices.contains(exact) ? exact : ChoiceForms.plain(written));
        // The listed one, since an equal map may have its keys in another order.
        return index < 0 ? written : choices.get(index);
    }
}
