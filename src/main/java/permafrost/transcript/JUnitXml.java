package permafrost.transcript;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import permafrost.transcript.Result.Verdict;

/** Writes results in the XML of Ant's JUnit task, which CI services show. */
public final class JUnitXml {
  private static final String SUITE = "permafrost";

  /** XML 1.0 has no way to write these, even escaped. */
  private static final Pattern FORBIDDEN =
      Pattern.compile("[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\ufffe\\uffff\\p{Cs}]");

  private final XMLStreamWriter xml;

  private JUnitXml(XMLStreamWriter xml) {
    this.xml = xml;
  }

  /** Writes the file, and makes its folder if need be. */
  public static void write(List<Result> results, Path file) throws IOException {
    StringWriter text = new StringWriter();
    try {
      new JUnitXml(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).suite(results);
    } catch (XMLStreamException impossible) {
      throw new IllegalStateException(impossible);
    }
    Path folder = file.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Files.writeString(file, text + "\n");
  }

  private void suite(List<Result> results) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    startElement("\n", "testsuite");
    attribute("name", SUITE);
    attribute("tests", results.size());
    attribute("failures", Verdict.FAILED.countIn(results));
    attribute("errors", Verdict.BROKEN.countIn(results));
    time(results.stream().map(Result::time).reduce(Duration.ZERO, Duration::plus));
    for (Result result : results) {
      testCase(result);
    }
    xml.writeCharacters("\n");
    xml.writeEndDocument();
    xml.flush();
  }

  private void testCase(Result result) throws XMLStreamException {
    startElement("\n  ", "testcase");
    attribute("classname", SUITE);
    attribute("name", result.name());
    time(result.time());
    if (!result.isSuccess()) {
      startElement("", result.verdict() == Verdict.FAILED ? "failure" : "error");
      attribute("message", result.details().lines().findFirst().orElse(""));
      xml.writeCharacters(allowed(result.details()));
      xml.writeEndElement();
      startElement("", "system-out");
      xml.writeCharacters(allowed(result.setup()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private void startElement(String layout, String name) throws XMLStreamException {
    xml.writeCharacters(layout);
    xml.writeStartElement(name);
  }

  private void time(Duration time) throws XMLStreamException {
    attribute("time", String.format(Locale.ROOT, "%.3f", time.toMillis() / 1000.0));
  }

  private void attribute(String name, Object value) throws XMLStreamException {
    xml.writeAttribute(name, allowed(value.toString()));
  }

  private static String allowed(String text) {
    return FORBIDDEN.matcher(text).replaceAll("\uFFFD");
  }
}
