package example;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import java.util.ArrayList;
import java.util.List;

/** Runs on the ranks, which load it from the fat jar. */
public class Factorise implements Task<Long, List<Long>> {

    @Override
    public List<Long> run(Long number, TaskContext context) {
        List<Long> factors = new ArrayList<>();
        long rest = number;
        for (long factor = 2; factor <= rest / factor; factor++) {
            while (rest % factor == 0) {
                factors.add(factor);
                rest /= factor;
            }
        }
        if (rest > 1) {
            factors.add(rest);
        }
        return factors;
    }
}
