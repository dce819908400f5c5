package dev.successor.cli;

/** A command whose arguments picocli has filled in. */
interface Subcommand {
  /** Does the work. A {@link dev.successor.api.SuccessorException} becomes an error reply. */
  Reply run(Invocation invocation);
}
