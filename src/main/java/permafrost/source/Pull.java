package permafrost.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Member;
import permafrost.lang.ObjectDeclaration;
import permafrost.lang.SourceText;
import permafrost.value.Literals;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Vm;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Gives a programmer's folder the objects of one owner, who is she or her team. It changes nothing.
 * Use it inside a slice of hers.
 */
public final class Pull {
  /**
   * What a folder needs to tell whether its declaration of an object is out of date.
   *
   * @param isPlain whether it has no name and nothing but parents and what play gave it, as a
   *     monster that was spawned, and so deserves no file
   */
  public record Summary(String key, String design, String values, boolean isPlain) {}

  /**
   * What a declaration should become.
   *
   * @param text empty if it can stay as it is
   */
  public record Update(String text, SyncBase base) {}

  private final Vm vm;
  private final World world;
  private final WorldObject person;
  private final List<Clause> clauses;
  private final FileView view;
  private final SystemNames names;

  public Pull(Vm vm, WorldObject person, WorldObject owner) {
    this.vm = vm;
    this.world = vm.world();
    this.person = person;
    this.clauses = PushClauses.of(vm, person);
    this.view = new FileView(world, owner);
    world.charge((long) Ticks.LISTING_NAME * world.system().shape().size());
    this.names = new SystemNames(world).preferringNamesOf(owner);
  }

  /** Tells this owner from one that has her number in another world. */
  public static String tagOf(Vm vm, WorldObject owner) {
    String tag = vm.service(Provenance.class).creationTag(owner);
    return owner.id() + (tag.isEmpty() ? "" : "-" + tag);
  }

  public SystemNames names() {
    return names;
  }

  public boolean includes(WorldObject object) {
    return view.includes(object);
  }

  /** About what it costs to summarise or update an object. */
  public long ticksFor(WorldObject object) {
    return view.ticksFor(object);
  }

  public Summary summarise(WorldObject object) {
    world.charge(view.ticksFor(object));
    Definition live = definitionOf(object);
    boolean isPlain =
        (object.equals(view.owner) || names.nameOf(object).isEmpty())
            && view.designParts(object, live).stream().allMatch(Part.Parents.class::isInstance);
    return new Summary(
        keyOf(object), view.design(object, live), view.values(object, live), isPlain);
  }

  /** The object of this owner's that a text of one declaration is about, or null. */
  public @Nullable WorldObject objectOf(SourceFile file) {
    ObjId id =
        file.objects.size() == 1
            ? new NameResolver(world, 0).find(file.objects.get(0).name())
            : null;
    WorldObject object = world.find(id);
    return object != null && view.includes(object) ? object : null;
  }

  /**
   * Brings a declaration up to date, or gives null if it has an edit that the world lacks.
   *
   * @param file the folder's declaration, or an empty text if it has none
   * @param isUnedited whether that is known to be as it last went either way
   * @param takesValues whether the values that play has changed are wanted too
   */
  public @Nullable Update update(
      WorldObject object,
      SourceFile file,
      List<SyncBase> bases,
      boolean isUnedited,
      boolean takesValues) {
    world.charge(Ticks.SYNC_OBJECT + view.ticksFor(object));
    if (file.objects.size() != 1) {
      return printed(object, wanted(object, Definition.EMPTY, true), Map.of());
    }
    var installer = new Installer(vm, Mode.ADD, person, clauses);
    var source =
        new PushedObject(
            installer, file.diagnostics(), file.objects.get(0), object, view, bases, Mode.MERGE);
    source.read(Definition.of(object, clauses));
    if (!isUnedited && source.hasUnpushedEdits()) {
      return null;
    } else if (file.diagnostics().hasErrors()) {
      // A name that it mentions has gone since.
      return printed(object, wanted(object, Definition.EMPTY, true), Map.of());
    }
    Definition text = source.text();
    Definition wanted = wanted(object, text, takesValues);
    String key = SyncBase.keyOf(source.outline.name());
    boolean isCurrent = wanted.byKey().equals(text.byKey()) && key.equals(keyOf(object));
    return isCurrent
        ? new Update("", baseOf(object, text))
        : printed(object, wanted, spellings(source, wanted));
  }

  private Definition definitionOf(WorldObject object) {
    return view.unsigned(Definition.of(object, clauses))
        .filtered(part -> !PushClauses.isStarting(part));
  }

  /** The object as it is, but as the text has it in all that is play's to change. */
  private Definition wanted(WorldObject object, Definition text, boolean takesValues) {
    Definition starting = text.filtered(PushClauses::isStarting);
    List<Part> parts = new ArrayList<>((takesValues ? placed(object, starting) : starting).parts());
    for (Part part : definitionOf(object).parts()) {
      Part written = text.get(part.key());
      if (!(part instanceof Part.Field field)) {
        parts.add(part);
      } else if (written != null) {
        parts.add(
            !takesValues && view.isPlayState(object, field) ? field.withValueOf(written) : field);
      } else if (!view.isName(object, field) && (takesValues || !view.comesOfPlay(object, field))) {
        parts.add(field);
      }
    }
    return new Definition(parts);
  }

  /**
   * The starting clauses with the object's present place, so that a test finds the area as it was
   * built. Another's place, or a player's hands, would not be among the files.
   */
  private Definition placed(WorldObject object, Definition starting) {
    WorldObject place = object.location();
    if (place != null && view.includes(place)) {
      return starting.with(List.of(new Part.Fact(Clauses.LOCATION, place)));
    }
    return starting.filtered(part -> !part.key().equals(Clauses.LOCATION));
  }

  /** How the text spelt each value that stays, with its names and its layout, by the part's key. */
  private static Map<String, String> spellings(PushedObject source, Definition wanted) {
    SourceText text = source.diagnostics().source();
    Map<String, String> spellings = new HashMap<>();
    for (ObjectDeclaration.Clause clause : source.tree().clauses()) {
      String key = clause.name().key();
      if (Objects.equals(wanted.get(key), source.text().get(key))) {
        spellings.put(key, text.text(clause.value().span()));
      }
    }
    for (Member member : source.tree().members()) {
      if (member instanceof Member.Variable variable && variable.value() != null) {
        String key = Part.Field.keyOf(variable.name().text());
        String spelling = text.text(variable.value().span());
        // A comment inside a value is printed above its variable, and must not be there twice.
        if (!spelling.contains("//")
            && !spelling.contains("/*")
            && wanted.get(key) instanceof Part.Field now
            && source.text().get(key) instanceof Part.Field written
            && Values.same(now.value(), written.value())) {
          spellings.put(key, spelling);
        }
      }
    }
    spellings.remove(Clauses.PUBLISHED);
    return spellings;
  }

  private Update printed(WorldObject object, Definition wanted, Map<String, String> spellings) {
    Printer printer =
        Printer.forListing(world, object, names)
            .spelling(
                (key, value) ->
                    spellings.getOrDefault(
                        key, value instanceof ObjId id ? names.spell(id) : Literals.print(value)));
    return new Update(printer.object(object, wanted), baseOf(object, wanted));
  }

  private SyncBase baseOf(WorldObject object, Definition text) {
    return view.baseOf(keyOf(object), object, text, PushMerge.fingerprintsOf(text));
  }

  private String keyOf(WorldObject object) {
    return Strings.fold(names.spell(object));
  }
}
