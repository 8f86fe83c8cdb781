package permafrost.source.sync;

import java.util.List;

/**
 * What a pull or a push has to say.
 *
 * @param problems errors, warnings and conflicts
 * @param isClean whether all that was asked for was done
 */
public record SyncReport(List<String> problems, List<String> summary, boolean isClean) {}
