package permafrost.source;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.Span;
import permafrost.value.ObjId;

/**
 * What one text says of one object, in whatever language. The {@link Installer} treats all alike;
 * the kinds differ in how they are read and in which base they are merged against.
 */
public interface ObjectSource {
  /** The object, which may not exist. */
  ObjId id();

  /** What messages call the object. */
  String name();

  Diagnostics diagnostics();

  /** Where to report what concerns the whole object. */
  Span header();

  /** How many characters {@link #parse} has to read. */
  default int unparsedLength() {
    return 0;
  }

  /** Parses a text whose tree was dropped to save memory. Any thread may call this. */
  default void parse() {}

  /** The objects that must be installed before this can be read. */
  List<ObjId> parents();

  /** Who owns the object though no clause says so, as the team of {@code $forest.wolf} does. */
  default @Nullable ObjId impliedOwner() {
    return null;
  }

  /** The methods and states that are a wizard's only because the text names no author. */
  default Stream<Part.Code> unsignedCode(Definition given) {
    return Stream.empty();
  }

  /** The parts that the text gives, or null if there is nothing to install. */
  @Nullable DefinitionDraft read(Definition live);

  /** What the object is to become, if {@link #read} has merged the text with it already. */
  default @Nullable Definition merged() {
    return null;
  }

  /** What the text was when it was last installed. */
  Merge.Base base();

  /** Keeps the base for the next merge. A part that was in conflict keeps its old base. */
  void remember(Definition given, Set<String> conflicts);

  /** Whether the text is other than it was when it was last installed. */
  default boolean hasChanged(Definition given) {
    return !base().fingerprints().matches(given);
  }

  /** Whether the text may give only some members of an object that has its source elsewhere. */
  boolean isPartial();

  /** Whether a person wrote the text as a whole object, unlike an export or the core. */
  boolean isHandWritten();

  /** Whether the text is to stand whatever has happened in the world, in any mode. */
  default boolean overwrites() {
    return false;
  }

  /** Whether the text can have {@code with} clauses, so that one which it lacks is unset. */
  default boolean hasClauses() {
    return true;
  }

  /** Whether a part is a variable whose value belongs to the game once that has changed it. */
  default boolean isGameState(String key) {
    return false;
  }

  /** Whether an export wrote this very part. It must then load again, whatever it names. */
  default boolean wasExported(Part part) {
    return false;
  }
}
