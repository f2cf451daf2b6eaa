/** Takes the messages of a JMS queue through a scatter into a daily HDF5 file, each exactly once. */
@NullMarked
package io.github.camelmpi.examples.jms;

import org.jspecify.annotations.NullMarked;
