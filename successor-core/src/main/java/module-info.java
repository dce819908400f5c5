import org.jspecify.annotations.NullMarked;

/** Sessions, permits, the journal and receipts. */
@NullMarked
@SuppressWarnings("module") // The modules that it exports to are compiled later.
module dev.successor.core {
  requires transitive dev.successor.api;
  requires com.fasterxml.jackson.databind;
  requires com.networknt.schema;
  requires transitive java.net.http;
  requires transitive java.sql;
  requires jdk.zipfs;
  requires org.bouncycastle.provider;
  requires org.slf4j;
  requires org.xerial.sqlitejdbc;

  exports dev.successor;
  exports dev.successor.tools;
  exports dev.successor.provider;
  exports dev.successor.core.control to
      dev.successor.macos;
  exports dev.successor.core.json to
      dev.successor.macos;
  exports dev.successor.core.storage to
      dev.successor.macos;
  exports dev.successor.core.provider to
      dev.successor.provider.anthropic,
      dev.successor.provider.chat,
      dev.successor.provider.gemini,
      dev.successor.provider.responses,
      dev.successor.provider.visionjson;
}
