package permafrost.transcript;

import java.time.Duration;
import java.util.List;

/**
 * What came of one transcript.
 *
 * @param details whole lines: each step that went otherwise, with its diff, and any error
 * @param setup whole lines: what the steps of setup printed
 * @param actual the transcript as it really went
 */
public record Result(
    String name, Verdict verdict, String details, String setup, String actual, Duration time) {

  /** How a transcript ended. */
  public enum Verdict {
    PASSED,
    /** Its file now expects what was seen. */
    REWRITTEN,
    /** Someone saw other than what it says. */
    FAILED,
    /** It could not be read, or played to its end. */
    BROKEN;

    public long countIn(List<Result> results) {
      return results.stream().filter(result -> result.verdict() == this).count();
    }
  }

  static Result broken(String name, TranscriptException mistake) {
    return new Result(name, Verdict.BROKEN, mistake.describe(name), "", "", Duration.ZERO);
  }

  Result with(Verdict newVerdict, String moreDetails) {
    return new Result(name, newVerdict, details + moreDetails, setup, actual, time);
  }

  public boolean isSuccess() {
    return verdict == Verdict.PASSED || verdict == Verdict.REWRITTEN;
  }
}
