package example;

import java.util.List;
import org.apache.camel.ProducerTemplate;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Answers a JSON array of numbers with each one's prime factors. */
@SpringBootApplication
@RestController
public class FactorService {

    private final ProducerTemplate camel;

    FactorService(ProducerTemplate camel) {
        this.camel = camel;
    }

    public static void main(String[] arguments) {
        SpringApplication.run(FactorService.class, arguments);
    }

    @PostMapping("/factors")
    @Nullable
    List<?> factors(@RequestBody List<Long> numbers) {
        return camel.requestBody("direct:factors", numbers, List.class);
    }

    @PostMapping("/batch")
    @Nullable
    List<?> batch(@RequestBody List<Long> numbers) {
        return camel.requestBody("direct:batch", numbers, List.class);
    }

    @GetMapping("/ranks")
    @Nullable
    List<?> ranks() {
        return camel.requestBody("direct:ranks", null, List.class);
    }
}
