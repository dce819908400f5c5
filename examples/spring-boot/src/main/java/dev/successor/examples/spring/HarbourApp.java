package dev.successor.examples.spring;

import java.security.Principal;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.util.HtmlUtils;

/** An app that knows nothing of Successor, behind Spring Security's own form and CSRF check. */
@SpringBootApplication
@RestController
public class HarbourApp {
  /** Starts the app. */
  public static void main(String[] args) {
    SpringApplication.run(HarbourApp.class, args);
  }

  /** Greets whoever has signed in. */
  @GetMapping(path = "/", produces = MediaType.TEXT_HTML_VALUE)
  public String home(Principal user) {
    return "<!doctype html><h1>Welcome, " + HtmlUtils.htmlEscape(user.getName()) + "</h1>";
  }
}
