package permafrost.source;

import static permafrost.lang.Modifier.PRIVILEGED;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Modifier;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Values;
import permafrost.world.Members;
import permafrost.world.Routine;
import permafrost.world.Variable;
import permafrost.world.Verb;
import permafrost.world.WorldObject;

/** The smallest piece of an object that is replaced, merged or reverted on its own. */
public sealed interface Part {
  /** Which piece this is, in words fit for a message. Two versions of a piece have one key. */
  String key();

  /** Whether another version of this piece differs in no more than its author. */
  default boolean isRepeatedBy(Part other) {
    return equals(other);
  }

  /** The comment above an object, or the one after its last member. */
  record Comment(boolean isClosing, String text) implements Part {
    static final String CLOSING = "closing comment";

    @Override
    public String key() {
      return isClosing ? CLOSING : "comment";
    }
  }

  /** One or more distinct parents. */
  record Parents(List<ObjId> objects) implements Part {
    public static final String KEY = "parents";

    @Override
    public String key() {
      return KEY;
    }
  }

  /** Something that the server holds, as a {@code with} clause gives it. */
  record Fact(String name, Object value) implements Part {
    @Override
    public String key() {
      return name;
    }
  }

  /** A variable that the object holds itself. */
  record Field(Variable variable, Object value, String comment) implements Part {
    public static String keyOf(String name) {
      return "variable " + Strings.fold(name);
    }

    @Override
    public String key() {
      return keyOf(variable.name());
    }

    /** This declaration with the value of another version, if it can hold that. */
    public Field withValueOf(@Nullable Part other) {
      Object kept =
          other instanceof Field old ? Variable.convert(variable.type(), old.value) : null;
      return kept == null ? this : new Field(variable, kept, comment);
    }

    Field withoutValue() {
      return new Field(variable, variable.type().initialValue(), comment);
    }

    /** A long string has two forms, which Java's equality would tell apart. */
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Field field
          && variable.equals(field.variable)
          && comment.equals(field.comment)
          && Values.same(value, field.value);
    }

    @Override
    public int hashCode() {
      return variable.hashCode();
    }
  }

  /** A verb. */
  record Binding(Verb verb, String comment) implements Part {
    @Override
    public String key() {
      String prepositions = verb.prepositions().isEmpty() ? "" : " : " + verb.prepositions();
      return "verb " + Strings.fold(verb.names() + prepositions);
    }

    @Override
    public boolean isRepeatedBy(Part other) {
      return other instanceof Binding again
          && comment.equals(again.comment)
          && Printer.verb(verb).equals(Printer.verb(again.verb));
    }
  }

  /** A method or a state. */
  record Code(Routine.Form form, String name, Set<Modifier> modifiers, String source, ObjId author)
      implements Part {
    public static Code of(Routine routine) {
      return new Code(
          routine.form(), routine.name(), routine.modifiers(), routine.source(), routine.author());
    }

    /** "method" or "state". */
    public String kind() {
      return form.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public String key() {
      return kind() + " " + Strings.fold(name);
    }

    @Override
    public boolean isRepeatedBy(Part other) {
      return other instanceof Code again && source.equals(again.source);
    }

    /** The object's own routine of this name and form, whatever its source. */
    public @Nullable Routine on(WorldObject object) {
      Members members = object.members();
      return (form == Routine.Form.STATE ? members.states() : members.methods())
          .get(Strings.fold(name));
    }

    public Code signedBy(ObjId newAuthor) {
      return new Code(form, name, modifiers, source, newAuthor);
    }

    /** The same method, without the word {@code privileged}. */
    public Code unprivileged() {
      return new Code(
          form, name, PRIVILEGED.removeFrom(modifiers), PRIVILEGED.removeFrom(source), author);
    }
  }
}
