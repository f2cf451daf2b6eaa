package io.github.camelmpi.api;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks what is public only so that another part of camel-mpi can reach it. Any release may change or remove it. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Internal
public @interface Internal {}
