package io.github.camelmpi.sweep.space;

import static java.util.Objects.requireNonNull;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.sweep.value.UnknownName;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A space's parameters, with their steps, conditions and requirements. These travel in the list because {@link
 * SearchSpace} is a released record, which cannot gain a component.
 */
final class ParameterList extends AbstractList<Parameter> implements RandomAccess {

    private final List<Parameter> parameters;
    private final List<Axis> axes = new ArrayList<>();
    private final List<List<Condition>> conditions = new ArrayList<>();
    private final List<Requirement> requirements;

    /** The indices of the parameters, each after those on which it depends, and otherwise as declared. */
    private final List<Integer> parentsFirst = new ArrayList<>();

    ParameterList(
            List<Parameter> declared,
            Map<String, Double> steps,
            Map<String, List<Condition>> when,
            List<String> required) {
        parameters = List.copyOf(declared);
        if (parameters.isEmpty()) {
            throw new InvalidInputException("the search space has no parameters");
        }
        Map<String, Integer> indices = new LinkedHashMap<>();
        for (Parameter parameter : parameters) {
            if (indices.putIfAbsent(parameter.name(), axes.size()) != null) {
                throw new ParameterParser(parameter.name()).refusal("it is declared twice");
            }
            Double step = steps.get(parameter.name());
            axes.add(step == null ? parameter : new SteppedAxis((Range) parameter, step));
        }
        for (Parameter parameter : parameters) {
            conditions.add(when.getOrDefault(parameter.name(), List.of()).stream()
                    .map(condition -> resolve(condition, parameter.name(), indices))
                    .toList());
        }
        Set<Integer> placed = new HashSet<>();
        indices.values().forEach(index -> place(index, indices, placed, new HashSet<>()));
        requirements = required.stream()
                .map(text -> new Requirement(text, List.copyOf(indices.keySet())))
                .toList();
    }

    static ParameterList of(List<Parameter> parameters) {
        return parameters instanceof ParameterList list
                ? list
                : new ParameterList(parameters, Map.of(), Map.of(), List.of());
    }

    private Condition resolve(Condition condition, String child, Map<String, Integer> indices) {
        try {
            Integer parent = indices.get(condition.parent());
            if (parent == null) {
                throw new InvalidInputException(UnknownName.message("parameter", condition.parent(), indices.keySet()));
            }
            return condition.on(parameters.get(parent), axes.get(parent));
        } catch (InvalidInputException e) {
            throw new ParameterParser(child).refusal("when: " + e.getMessage());
        }
    }

    private void place(int index, Map<String, Integer> indices, Set<Integer> placed, Set<Integer> waiting) {
        if (placed.contains(index)) {
            return;
        }
        if (!waiting.add(index)) {
            throw new ParameterParser(get(index).name()).refusal("when: it depends on itself");
        }
        conditions
                .get(index)
                .forEach(condition -> place(requireNonNull(indices.get(condition.parent())), indices, placed, waiting));
        placed.add(index);
        parentsFirst.add(index);
    }

    @Override
    public Parameter get(int index) {
        return parameters.get(index);
    }

    @Override
    public int size() {
        return parameters.size();
    }

    List<Axis> axes() {
        return Collections.unmodifiableList(axes);
    }

    List<Integer> parentsFirst() {
        return parentsFirst;
    }

    List<Requirement> requirements() {
        return requirements;
    }

    boolean isConditional(int index) {
        return !conditions.get(index).isEmpty();
    }

    boolean hasConditions() {
        return conditions.stream().anyMatch(list -> !list.isEmpty());
    }

    boolean hasRulesOf(ParameterList other) {
        return axes.equals(other.axes)
                && conditions.equals(other.conditions)
                && requirements.equals(other.requirements);
    }

    /** The point whose active parameters have these values. Inactive ones are not asked for. */
    Point point(IntFunction<@Nullable Object> valueOnAxis) {
        Map<String, @Nullable Object> active = new LinkedHashMap<>();
        for (int index : parentsFirst) {
            if (!isConditional(index)
                    || conditions.get(index).stream().allMatch(condition -> condition.holdsIn(active))) {
                active.put(get(index).name(), valueOnAxis.apply(index));
            }
        }
        Map<String, @Nullable Object> declared = new LinkedHashMap<>();
        for (Parameter parameter : parameters) {
            if (active.containsKey(parameter.name())) {
                declared.put(parameter.name(), active.get(parameter.name()));
            }
        }
        return new Point(declared);
    }
}
