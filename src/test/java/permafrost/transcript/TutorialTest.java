package permafrost.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * Types the tutorial and the README's session into a new world with the demo, and compares all that
 * comes back.
 */
class TutorialTest {
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)(^After a minute:\\s+)?^```(text|cool)\n(.*?)^```");
  private static final Pattern OBJECT_NUMBER = Pattern.compile("#\\d+");

  @Test
  void theTutorialShowsWhatReallyHappens() throws IOException {
    List<String> transcript = transcriptOf(Path.of("docs", "tutorial.md"));
    assertThat(transcript).contains("wizard> drive north", "! wait 60");
    Transcripts.check("tutorial.txt", String.join("\n", transcript));
  }

  @Test
  void theReadmeDoesToo() throws IOException {
    List<String> transcript = transcriptOf(Path.of("README.md"));
    assertThat(transcript).contains("wizard> ring bell");
    Transcripts.check("readme.txt", String.join("\n", transcript));
  }

  private static List<String> transcriptOf(Path page) throws IOException {
    List<String> transcript =
        new ArrayList<>(List.of("! demo", "! quietly disconnect ann", "! quietly disconnect bob"));
    Matcher block = BLOCK.matcher(Files.readString(page));
    while (block.find()) {
      if (block.group(1) != null) {
        transcript.add("! wait 60");
      }
      boolean isPasted = block.group(2).equals("cool");
      block.group(3).lines().forEach(line -> transcript.add(stepOf(line, isPasted)));
    }
    return transcript;
  }

  private static String stepOf(String line, boolean isPasted) {
    if (isPasted) {
      return "wizard> " + line;
    } else if (line.startsWith("> ")) {
      return "wizard" + line;
    }
    // A reader's object numbers depend on how many objects the core and the demo have.
    List<String> stretches = List.of(OBJECT_NUMBER.split(line.strip(), -1));
    return "wizard~ "
        + String.join(OBJECT_NUMBER.pattern(), stretches.stream().map(Pattern::quote).toList());
  }
}
