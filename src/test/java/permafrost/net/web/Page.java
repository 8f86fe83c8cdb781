package permafrost.net.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static permafrost.net.web.WebClient.soon;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.Point;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import permafrost.testing.ServerProcess;

/**
 * The client in a tab, used as a player uses it. Closing it fails if its console shows an error.
 */
final class Page implements AutoCloseable {
  private static final String AXE = readAxe();

  private final ChromeDriver driver;

  Page(ChromeDriver driver, String address) {
    this.driver = driver;
    resize(1280, 800);
    driver.get(address);
  }

  /** Loads the page again, and waits until she is back in. */
  void reload() {
    driver.navigate().refresh();
    awaitLogin();
  }

  void resize(int width, int height) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  List<WebElement> findAll(String selector) {
    return driver.findElements(By.cssSelector(selector));
  }

  String textOf(String selector) {
    return (String) run("return document.querySelector(arguments[0])?.innerText ?? ''", selector);
  }

  String typed() {
    return find("#command").getDomProperty("value");
  }

  /** All that the page has put in the browser's storage. */
  String stored() {
    return (String) run("return JSON.stringify([{ ...sessionStorage }, { ...localStorage }])");
  }

  Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  /** Presses keys wherever the focus is. */
  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  void pressControl(CharSequence key) {
    new Actions(driver).keyDown(Keys.CONTROL).sendKeys(key).keyUp(Keys.CONTROL).perform();
  }

  /** Puts text in at the focus all at once, line breaks too, as a paste does. */
  void paste(String text) {
    driver.executeCdpCommand("Input.insertText", Map.of("text", text));
  }

  void enter(String line) {
    paste(line);
    press(Keys.ENTER);
  }

  /** Logs in with {@code connect NAME} or {@code create NAME}, and waits to be somewhere. */
  Page logIn(String words) {
    String[] parts = words.split(" ", 2);
    submit(parts[0].equals("create") ? "sign-up" : "log-in", parts[1], ServerProcess.PASSWORD);
    awaitLogin();
    return this;
  }

  /** Fills in a form as a password manager does, and sends it. */
  void submit(String form, String name, String password) {
    run(
        """
        const [id, name, password] = arguments;
        document.querySelector(`#login-choices [value=${id}]`).click();
        const form = document.getElementById(id);
        form.querySelector("[autocomplete=username]").value = name;
        form.querySelectorAll("[autocomplete$=-password]").forEach((box) => (box.value = password));
        form.requestSubmit();
        """,
        form,
        name,
        password);
  }

  void awaitLogin() {
    await("body:has(#status.online) #around:not([aria-busy])");
  }

  /** Waits until something matches a selector. */
  void await(String selector) {
    soon().alias(selector).ignoreExceptions().until(() -> !findAll(selector).isEmpty());
  }

  /** Fails if axe-core finds a serious or critical fault in what is shown now. */
  void assertAccessible() {
    if (run("return window.axe === undefined").equals(true)) {
      run(AXE);
    }
    Object faults =
        run(
            """
            return axe.run({ resultTypes: ["violations"], preload: false }).then(({ violations }) =>
              violations
                .filter(({ impact }) => impact === "serious" || impact === "critical")
                .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}`)));
            """);
    assertThat((List<?>) faults).isEmpty();
  }

  /** Starts, moves or ends a touch: "touchStart", "touchMove" or "touchEnd". */
  Page touch(String event, Point... fingers) {
    var points = Stream.of(fingers).map(finger -> Map.of("x", finger.x, "y", finger.y)).toList();
    driver.executeCdpCommand(
        "Input.dispatchTouchEvent", Map.of("type", event, "touchPoints", points));
    return this;
  }

  Actions actions() {
    return new Actions(driver);
  }

  void screenshot(Path file) throws IOException {
    Files.write(file, driver.getScreenshotAs(OutputType.BYTES));
  }

  /** Clicks what matches a selector, once it is shown. */
  void click(String selector) {
    click(By.cssSelector(selector));
  }

  /** Clicks the control inside {@code #within} whose label is {@code label}, once it is shown. */
  void click(String within, String label) {
    String path = "//*[@id='%s']//*[self::button or self::summary][.//text()='%s']";
    click(By.xpath(path.formatted(within, label)));
  }

  private void click(By target) {
    soon()
        .ignoreExceptionsInstanceOf(WebDriverException.class)
        .untilAsserted(() -> driver.findElement(target).click());
  }

  /** Has this page open a window, and drives that for a while. Its console may show errors. */
  void inWindowOpenedAt(String address, Runnable steps) {
    String own = driver.getWindowHandle();
    Set<String> before = driver.getWindowHandles();
    run("window.open(arguments[0])", address);
    soon().until(() -> driver.getWindowHandles().size() > before.size());
    Set<String> opened = new HashSet<>(driver.getWindowHandles());
    opened.removeAll(before);
    driver.switchTo().window(opened.iterator().next());
    try {
      steps.run();
    } finally {
      driver.manage().logs().get(LogType.BROWSER);
      driver.close();
      driver.switchTo().window(own);
    }
  }

  void awaitText(String selector, String expected) {
    soon()
        .ignoreExceptionsInstanceOf(WebDriverException.class) // The page may be loading afresh.
        .untilAsserted(() -> assertThat(textOf(selector)).contains(expected));
  }

  void awaitGameText(String expected) {
    awaitText("#transcript", expected);
  }

  private static String readAxe() {
    try (InputStream script = Page.class.getResourceAsStream("/axe.min.js")) {
      return new String(script.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    List<LogEntry> errors = driver.manage().logs().get(LogType.BROWSER).getAll();
    driver.close();
    // The browser logs each attempt to reach a server that a test has stopped.
    assertThat(errors)
        .extracting(LogEntry::getMessage)
        .allMatch(error -> error.contains("ERR_CONNECTION_"));
  }
}
