/** An ordinary job in a real application: filing an issue in Gitea. */
@NullMarked
package dev.successor.examples.gitea;

import org.jspecify.annotations.NullMarked;
