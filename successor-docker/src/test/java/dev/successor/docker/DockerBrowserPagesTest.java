package dev.successor.docker;

import dev.successor.browser.pages.FailureSuite;
import dev.successor.browser.pages.NavigationSuite;
import dev.successor.browser.pages.PointerSuite;
import dev.successor.browser.pages.SettlingSuite;
import dev.successor.browser.pages.TypingSuite;
import dev.successor.browser.pages.WidgetSuite;
import dev.successor.spi.Actuator;
import org.junit.jupiter.api.Nested;

/** The page suites, in the container. */
@NeedsContainer
class DockerBrowserPagesTest {
  @Nested
  class Pointer extends PointerSuite {
    @Override
    protected Actuator actuator() {
      return DockerBrowser.image(RealEngine.IMAGE);
    }
  }

  @Nested
  class Typing extends TypingSuite {
    @Override
    protected Actuator actuator() {
      return DockerBrowser.image(RealEngine.IMAGE);
    }
  }

  @Nested
  class Widget extends WidgetSuite {
    @Override
    protected Actuator actuator() {
      return DockerBrowser.image(RealEngine.IMAGE);
    }
  }

  @Nested
  class Navigation extends NavigationSuite {
    @Override
    protected Actuator actuator() {
      return DockerBrowser.image(RealEngine.IMAGE);
    }
  }

  @Nested
  class Settling extends SettlingSuite {
    @Override
    protected Actuator actuator() {
      return DockerBrowser.image(RealEngine.IMAGE);
    }
  }

  @Nested
  class Failure extends FailureSuite {
    @Override
    protected Actuator actuator() {
      return DockerBrowser.image(RealEngine.IMAGE);
    }
  }
}
