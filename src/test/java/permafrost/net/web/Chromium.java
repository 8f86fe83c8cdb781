package permafrost.net.web;

import static permafrost.testing.ServerProcess.installed;

import java.io.File;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;
import permafrost.testing.ServerProcess;

/** The installed Chromium, started once for all tests. */
final class Chromium implements AutoCloseable {
  /** Supplies the browser to a test's parameters, or skips the test. */
  static final class Resolver extends TypeBasedParameterResolver<Chromium>
      implements BeforeEachCallback {
    @Override
    public void beforeEach(ExtensionContext context) {
      installed("chromium");
      installed("chromedriver");
    }

    @Override
    public Chromium resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .getOrComputeIfAbsent(Chromium.class, key -> new Chromium(), Chromium.class);
    }
  }

  /** Selenium warns that it has no DevTools binding for this version, and none is needed. */
  private static final Logger SELENIUM_LOG = Logger.getLogger("org.openqa.selenium");

  private final ChromeDriver driver;
  private final String firstTab;

  private Chromium() {
    SELENIUM_LOG.setLevel(Level.SEVERE);
    // With both programs named, Selenium has nothing to download.
    var service =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(new File(installed("chromedriver")));
    var options = new ChromeOptions().setBinary(installed("chromium"));
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--no-proxy-server",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setAcceptInsecureCerts(true);
    var logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.SEVERE);
    options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
    driver = new ChromeDriver(service.build(), options);
    firstTab = driver.getWindowHandle();
  }

  Page open(ServerProcess server) {
    return open(server.awaitOutput("The web client is at (\\S+)").group(1));
  }

  Page open(String address) {
    // A test that failed may have left its tab open, and complaining.
    for (String tab : driver.getWindowHandles()) {
      if (!tab.equals(firstTab)) {
        driver.switchTo().window(tab).close();
      }
    }
    driver.switchTo().window(firstTab).manage().logs().get(LogType.BROWSER);
    driver.switchTo().newWindow(WindowType.TAB);
    return new Page(driver, address);
  }

  @Override
  public void close() {
    driver.quit();
  }
}
