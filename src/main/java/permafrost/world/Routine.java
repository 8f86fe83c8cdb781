package permafrost.world;

import static permafrost.lang.Modifier.PRIVILEGED;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Modifier;
import permafrost.value.Strings;

/** The source of a method, a state or an evaluation. An edit makes a new routine. */
public final class Routine {
  /** What the source holds. */
  public enum Form {
    /** {@code method ... endmethod}, with the comments above it. */
    METHOD,
    /** {@code state ... endstate}, with the comments above it. */
    STATE,
    /** What a programmer typed after {@code ;}. */
    EVALUATION
  }

  /** Code is also held in compiled form, which takes far more room than its text. */
  static final long BYTES_PER_CHARACTER = 16;

  /** Each routine becomes a class, however short it is. */
  private static final long BYTES_PER_CLASS = 1024;

  private final Form form;
  private final String name;
  private final Set<Modifier> modifiers;
  private final String source;
  private final WorldObject definer;
  private final WorldObject author;
  private int firstLine = 1;
  private @Nullable Object compiled;

  public Routine(
      Form form,
      String name,
      Set<Modifier> modifiers,
      String source,
      WorldObject definer,
      WorldObject author) {
    this.form = form;
    this.name = name;
    this.modifiers = Set.copyOf(modifiers);
    this.source = source;
    this.definer = definer;
    this.author = author;
  }

  public Form form() {
    return form;
  }

  public String name() {
    return name;
  }

  /** The form in which names are compared. */
  public String key() {
    return Strings.fold(name);
  }

  public Set<Modifier> modifiers() {
    return modifiers;
  }

  public boolean is(Modifier modifier) {
    return modifiers.contains(modifier);
  }

  public String source() {
    return source;
  }

  /** What keeping this routine counts against a quota. */
  public long bytes() {
    return BYTES_PER_CLASS + BYTES_PER_CHARACTER * source.length();
  }

  public WorldObject definer() {
    return definer;
  }

  public WorldObject author() {
    return author;
  }

  /** Who answers for this code: its author or, once she has lost its object, that one's owner. */
  public WorldObject maintainer() {
    return author.controls(definer) || !definer.exists() ? author : definer.owner();
  }

  /** The same code, by another author. */
  public Routine signedBy(WorldObject newAuthor) {
    return new Routine(form, name, modifiers, source, definer, newAuthor);
  }

  /** The same method, without the word {@code privileged}. */
  public Routine unprivileged() {
    if (!is(PRIVILEGED)) {
      return this;
    }
    Set<Modifier> others = PRIVILEGED.removeFrom(modifiers);
    return new Routine(form, name, others, PRIVILEGED.removeFrom(source), definer, author);
  }

  /** The number that tracebacks give to the first line of the source. It is not stored. */
  public int firstLine() {
    return firstLine;
  }

  /** Makes tracebacks count lines as the file that holds this routine does. */
  public void startAtLine(int line) {
    firstLine = line;
  }

  /** What the compiler made of the source. It hangs here so that both are collected together. */
  public @Nullable Object compiled() {
    return compiled;
  }

  public void setCompiled(Object code) {
    compiled = code;
  }

  @Override
  public String toString() {
    return definer + "." + name;
  }
}
