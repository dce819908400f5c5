/** An institution that puts its own grants in front of every action. It is no part of the API. */
@NullMarked
package dev.successor.examples.institution;

import org.jspecify.annotations.NullMarked;
