package permafrost.task;

import java.util.List;
import permafrost.world.WorldObject;

/**
 * A failure of someone's code, as it is kept for her, with its repeats.
 *
 * @param author a player or a team, or {@code #0} for code that has no other
 * @param signature the error and where it arose, by which a repeat is known
 * @param serial puts the latest occurrences of all faults in order
 * @param time that of the latest occurrence, in milliseconds since 1970
 */
public record Fault(
    long id,
    WorldObject author,
    String signature,
    long serial,
    long time,
    long count,
    List<String> traceback) {}
