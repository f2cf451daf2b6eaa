/** Auto-configuration for Spring Boot. Nothing else refers to it, so no other application needs Spring. Internal. */
@NullMarked
package io.github.camelmpi.component.springboot;

import org.jspecify.annotations.NullMarked;
