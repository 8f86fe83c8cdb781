package permafrost.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.ObjectDeclaration;
import permafrost.lang.Parser;
import permafrost.value.ObjId;
import permafrost.value.Values;
import permafrost.world.Variable;

/**
 * The members of an object that an editor saves, which may be one or all. They are merged against
 * the text that the editor opened, so only what was typed since then is written.
 */
final class EditedObject extends CoolObject {
  /** The keys of the parts that the world has changed too. If there are any, nothing is saved. */
  final List<String> conflicts = new ArrayList<>();

  final List<Part> removed = new ArrayList<>();
  private Definition merged = Definition.EMPTY;

  private final Diagnostics opened;
  private final Set<String> overwritten;

  /**
   * @param overwritten the keys of the parts for which the text wins a conflict
   */
  EditedObject(
      Installer installer,
      ObjId id,
      Diagnostics text,
      Diagnostics opened,
      Set<String> overwritten) {
    super(installer, text, ObjectOutline.of(Parser.members(text).named(id), 0), id);
    this.opened = opened;
    this.overwritten = overwritten;
  }

  @Override
  public @Nullable DefinitionDraft read(Definition live) {
    DefinitionDraft draft = draft(outline.tree(diagnostics().source()), diagnostics(), live);
    Definition base = draft(Parser.members(opened), opened, live).definition();
    Definition text = draft.definition();
    Part closing = base.get(Part.Comment.CLOSING);
    boolean isWholeObject =
        !base.parents().isEmpty() || (closing != null && closing.equals(live.get(closing.key())));
    if (!isWholeObject) {
      base = closingCommentOnLastMember(base);
      text = closingCommentOnLastMember(text);
    }
    // An object loses its parents by being given others, never by a missing line.
    merge(text.parents().isEmpty() ? base.with(Part.Parents.KEY, null) : base, live, text);
    return conflicts.isEmpty() || diagnostics().hasErrors() ? draft : null;
  }

  @Override
  public Definition merged() {
    return merged;
  }

  /** The live object supplies the types that a text leaves out, but not the comments. */
  private DefinitionDraft draft(ObjectDeclaration tree, Diagnostics diagnostics, Definition live) {
    Definition existing =
        live.replacing(
            (key, part) ->
                part instanceof Part.Field field
                    ? new Part.Field(field.variable(), field.value(), "")
                    : part);
    var draft = new DefinitionDraft(installer, diagnostics, installer.authorOn(id()), existing);
    draft.readParents(Objects.requireNonNullElse(tree.parents(), List.of()));
    draft.read(tree);
    return draft;
  }

  /** A comment under a member that is edited alone is about that member, not the whole object. */
  private static Definition closingCommentOnLastMember(Definition text) {
    Definition rest = text.with(Part.Comment.CLOSING, null);
    String key = rest.byKey().keySet().stream().reduce("", (earlier, later) -> later);
    Part last = rest.get(key);
    if (!(text.get(Part.Comment.CLOSING) instanceof Part.Comment closing)) {
      return text;
    }
    String below = "\n" + closing.text();
    if (last instanceof Part.Code code) {
      String source = code.source() + below;
      return rest.with(
          key, new Part.Code(code.form(), code.name(), code.modifiers(), source, code.author()));
    } else if (last instanceof Part.Field field) {
      String comment = (field.comment() + below).strip();
      return rest.with(key, new Part.Field(field.variable(), field.value(), comment));
    } else if (last instanceof Part.Binding verb) {
      return rest.with(key, new Part.Binding(verb.verb(), (verb.comment() + below).strip()));
    }
    return text;
  }

  private void merge(Definition opened, Definition live, Definition typed) {
    Definition base = opened.replacing((key, part) -> current(part, typed.get(key), live.get(key)));
    Definition text = typed.replacing((key, part) -> current(part, opened.get(key), live.get(key)));
    Merge merge = new Merge(Merge.Base.of(Fingerprints.of(base)), live, text, false, key -> false);
    Definition result = merge.result();
    for (String key : merge.conflicts()) {
      // Fingerprints of keys can collide, and so name a part that neither text has.
      boolean isEdited = base.get(key) != null || text.get(key) != null;
      if (isEdited && overwritten.contains(key)) {
        result = result.with(key, text.get(key));
      } else if (isEdited && !diagnostics().hasErrors()) {
        conflicts.add(key);
      }
    }
    merged = result.placingVerbsNewTo(live);
    live.byKey().entrySet().stream()
        .filter(entry -> merged.get(entry.getKey()) == null)
        .forEach(entry -> removed.add(entry.getValue()));
  }

  /**
   * A part of one of the two texts, completed from the live object. No text names an author, and a
   * value that is the same in both was not touched, even if its comment or its type was.
   */
  private Part current(Part part, @Nullable Part inOtherText, @Nullable Part live) {
    if (part instanceof Part.Field field && live instanceof Part.Field now) {
      installer.world.charge(Values.size(now.value())); // For taking its fingerprint.
      boolean isUntouched =
          inOtherText instanceof Part.Field other
              && (holdsValueOf(field, other) || holdsValueOf(other, field))
              && Variable.convert(other.variable().type(), now.value()) != null;
      return isUntouched ? field.withValueOf(now) : part;
    }
    return live != null && live.isRepeatedBy(part) ? live : part;
  }

  private static boolean holdsValueOf(Part.Field field, Part.Field other) {
    Object converted = Variable.convert(field.variable().type(), other.value());
    return converted != null && Values.same(converted, field.value());
  }
}
