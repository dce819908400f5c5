/** Serves the library's tool set by the Model Context Protocol, over stdio or Streamable HTTP. */
@NullMarked
package dev.successor.cli.mcp;

import org.jspecify.annotations.NullMarked;
