package dev.successor.checks;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ToolListingTest {
  @Test
  void listsEachRuleButNoWording() throws IOException {
    String tools =
        """
        [{"name": "book", "description": "Books a seat.", "inputSchema": {
          "required": ["deck"],
          "properties": {"deck": {"description": "Where.", "enum": ["upper", "lower"]}}}}]
        """;

    assertThat(ToolListing.of(new ObjectMapper().readTree(tools)))
        .isEqualTo(
            """
            book properties deck enum "lower"
            book properties deck enum "upper"
            book required "deck"
            """);
  }

  @Test
  void readsTheCatalogThatTheServerOffers() throws IOException {
    assertThat(ToolListing.ofSuccessor()).contains("computer_start required \"url\"\n");
  }
}
