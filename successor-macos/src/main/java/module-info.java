import org.jspecify.annotations.NullMarked;

/** Hands a bounded Mac subtask to a harness, and audits what it really did. */
@NullMarked
module dev.successor.macos {
  requires transitive dev.successor.core;
  requires com.dd.plist;
  requires com.fasterxml.jackson.databind;
  requires com.fasterxml.jackson.dataformat.toml;
  requires java.desktop;
  requires org.xerial.sqlitejdbc;

  exports dev.successor.macos;
}
