package example;

import io.github.camelmpi.component.MpiComponent;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** A second world, so that long jobs hold up no other request. The bean's name is its endpoints' scheme. */
@Configuration
public class BatchWorld {

    @Bean
    MpiComponent batch() {
        return new MpiComponent();
    }
}
