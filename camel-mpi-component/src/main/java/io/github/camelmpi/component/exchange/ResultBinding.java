package io.github.camelmpi.component.exchange;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.PayloadException;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.wire.payload.Binding;
import io.github.camelmpi.wire.payload.Headers;
import io.github.camelmpi.world.Outcome;
import java.lang.reflect.Type;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/**
 * What an endpoint makes of outcomes.
 *
 * @param type what each result is bound to
 * @param failFast whether a failure is thrown, or handed on as an {@link Outcome} like every success
 * @param reduction what folds the results
 * @param charset in which a result that is bytes is text
 */
public record ResultBinding(
        Type type, boolean failFast, @Nullable Reduction<Object> reduction, String charset) {

    /** From the options of these names. Without a {@code resultType}, results are bound to what the reduction takes. */
    public static ResultBinding of(
            @Nullable Type resultType, boolean failFast, @Nullable String reduce, CamelContext context) {
        Reduction<Object> reduction = reduce == null ? null : reduction(reduce, context);
        Type type = resultType;
        if (type == null) {
            type = reduction == null ? Object.class : Binding.typeParameter(reduction.getClass(), Reduction.class, 0);
        }
        return new ResultBinding(type, failFast, reduction, Headers.UTF_8);
    }

    public ResultBinding inCharset(String name) {
        return name.equals(charset) ? this : new ResultBinding(type, failFast, reduction, name);
    }

    @SuppressWarnings("unchecked") // results are bound to the reduction's own type
    private static Reduction<Object> reduction(String name, CamelContext context) {
        Reduction<Object> builtIn = Reduction.named(name).orElse(null);
        if (builtIn != null) {
            return builtIn;
        }
        Object bean = context.getRegistry().lookupByName(name.replaceFirst("^#(bean:)?", ""));
        if (bean instanceof Reduction<?> custom) {
            return (Reduction<Object>) custom;
        }
        throw new InvalidInputException("reduce is \"" + name + "\""
                + (bean == null ? "" : ", a " + bean.getClass().getName())
                + ", expected one of " + String.join(", ", Reduction.names()) + ", or the name of a Reduction bean");
    }

    /** One element of a body: the result, or with {@code failFast} off its outcome. */
    public @Nullable Object of(Outcome outcome) {
        if (failFast) {
            return bind(outcome.get());
        }
        return outcome instanceof Outcome.Success success && !type.equals(Object.class) ? bound(success) : outcome;
    }

    @Nullable
    Object bind(@Nullable Object value) {
        return Binding.bind(value, type, charset);
    }

    private Outcome bound(Outcome.Success it) {
        try {
            Object value = bind(it.value());
            return new Outcome.Success(
                    it.index(), it.rank(), it.host(), it.attempt(), it.durationNanos(), value, it.headers());
        } catch (PayloadException e) {
            return new Outcome.Failure(it.index(), it.rank(), it.host(), it.attempt(), it.durationNanos(), e);
        }
    }
}
