package permafrost.net.web;

import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.net.web.WebClient.soon;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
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
  private final ChromeDriver driver;

  Page(ChromeDriver driver, String address) {
    this.driver = driver;
    resize(1280, 800);
    driver.get(address);
    awaitText("#status", "Connected");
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
    enter(words + " " + ServerProcess.PASSWORD);
    awaitText("#status", words.split(" ", 2)[1]);
    return this;
  }

  /** Clicks the control inside {@code #within} whose label is {@code label}, once it is there. */
  void click(String within, String label) {
    String path = "//*[@id='%s']//*[self::button or self::summary][.//text()='%s']";
    soon()
        .ignoreExceptionsInstanceOf(WebDriverException.class)
        .untilAsserted(() -> driver.findElement(By.xpath(path.formatted(within, label))).click());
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
    soon().untilAsserted(() -> assertThat(textOf(selector)).contains(expected));
  }

  void awaitGameText(String expected) {
    awaitText("#transcript", expected);
  }

  @Override
  public void close() {
    List<LogEntry> errors = driver.manage().logs().get(LogType.BROWSER).getAll();
    driver.close();
    assertThat(errors).extracting(LogEntry::getMessage).isEmpty();
  }
}
