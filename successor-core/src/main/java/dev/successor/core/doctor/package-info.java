/** Tries an actuator out, to say what is missing before a permit is spent on it. */
@NullMarked
package dev.successor.core.doctor;

import org.jspecify.annotations.NullMarked;
