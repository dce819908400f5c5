/** The journal in one SQL table, on SQLite or PostgreSQL. */
@NullMarked
package dev.successor.core.jdbc;

import org.jspecify.annotations.NullMarked;
