package io.github.camelmpi.it.project;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.camel.model.RouteTemplateDefinition;
import org.apache.camel.model.RouteTemplateParameterDefinition;
import org.apache.camel.tooling.model.BaseOptionModel;
import org.apache.camel.tooling.model.ComponentModel;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * What routes and scripts may rely on: options, headers, templates, commands and flags, one promise a line. All that is
 * required stands on one line, so that requiring more loses a promise.
 */
final class OptionPromises {

    private static final String REQUIRES = " requires only ";

    private OptionPromises() {}

    static List<String> of(ComponentModel component) {
        String scheme = component.getScheme() + ": ";
        List<String> promises = new ArrayList<>(List.of(scheme + "syntax " + component.getSyntax()));
        add(promises, scheme + "component option", component.getComponentOptions());
        add(promises, scheme + "endpoint option", component.getEndpointOptions());
        add(promises, scheme + "header", component.getEndpointHeaders());
        return promises;
    }

    private static void add(List<String> promises, String kind, List<? extends BaseOptionModel> options) {
        promises.add(requires(
                kind + "s", options.stream().filter(BaseOptionModel::isRequired).map(BaseOptionModel::getName)));
        for (BaseOptionModel option : options) {
            if (Checkout.CAMELS_OWN_OPTIONS.contains(option.getName())) {
                continue;
            }
            String name = kind + " " + option.getName();
            List<String> words = Objects.requireNonNullElse(option.getEnums(), List.of());
            // The class of an enum is internal; its words are the promise.
            promises.add(name + " is " + (words.isEmpty() ? option.getJavaType() : "a word"));
            words.forEach(word -> promises.add(name + " takes " + word.toLowerCase(Locale.ROOT)));
            if (option.getPrefix() != null) {
                promises.add(name + " is written " + option.getPrefix() + "KEY");
            }
            if (option.getDefaultValue() != null) {
                promises.add(name + " defaults to " + option.getDefaultValue());
            }
        }
    }

    static List<String> of(RouteTemplateDefinition template) {
        String name = "template " + template.getId();
        List<RouteTemplateParameterDefinition> parameters = template.getTemplateParameters();
        Stream<String> required = parameters.stream()
                .filter(parameter -> parameter.isRequired() && parameter.getDefaultValue() == null)
                .map(RouteTemplateParameterDefinition::getName);
        return Stream.concat(
                        Stream.of(requires(name, required)),
                        parameters.stream().map(parameter -> name + " takes " + parameter.getName()))
                .toList();
    }

    /** Those of a command and of its subcommands. */
    static List<String> of(CommandSpec command) {
        String name = command.qualifiedName();
        List<String> promises = new ArrayList<>(List.of(requires(
                name,
                command.args().stream()
                        .filter(argument -> argument.required() && argument.group() == null)
                        .flatMap(OptionPromises::longestName))));
        for (ArgSpec argument : command.args()) {
            for (String spelling : names(argument)) {
                promises.add(name + " " + spelling + " takes " + argument.arity() + " values"
                        + (argument.isMultiValue() ? ", repeatedly" : ""));
                for (Object word : Objects.requireNonNullElse(argument.type().getEnumConstants(), new Object[0])) {
                    promises.add(
                            name + " " + spelling + " takes " + word.toString().toLowerCase(Locale.ROOT));
                }
            }
        }
        command.subcommands().values().forEach(subcommand -> promises.addAll(of(subcommand.getCommandSpec())));
        return promises;
    }

    private static List<String> names(ArgSpec argument) {
        return argument instanceof OptionSpec option
                ? List.of(option.names())
                : List.of("argument " + ((PositionalParamSpec) argument).index());
    }

    private static Stream<String> longestName(ArgSpec argument) {
        return argument instanceof OptionSpec option ? Stream.of(option.longestName()) : names(argument).stream();
    }

    private static String requires(String owner, Stream<String> required) {
        return required.sorted().collect(joining(", ", owner + REQUIRES + "{", "}"));
    }

    /** The promises that are not kept. To require less keeps one. */
    static List<String> broken(Collection<String> promises, Collection<String> now) {
        return promises.stream()
                .filter(promise ->
                        !now.contains(promise) && now.stream().noneMatch(line -> requiresLess(line, promise)))
                .toList();
    }

    private static boolean requiresLess(String line, String promise) {
        int list = promise.indexOf(REQUIRES + "{") + REQUIRES.length();
        return promise.contains(REQUIRES + "{")
                && line.regionMatches(0, promise, 0, list)
                && List.of(promise.substring(list).split("[{}]|, "))
                        .containsAll(List.of(line.substring(list).split("[{}]|, ")));
    }
}
