package permafrost.vm;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Suggestions;
import permafrost.value.CoolError;
import permafrost.value.ErrorCode;
import permafrost.world.Variable;
import permafrost.world.WorldObject;

/**
 * An error for a name that may be misspelt. Code often catches these, so the search for what was
 * meant is put off until someone is to read a traceback.
 */
public final class UnknownName extends CoolError {
  private static final long serialVersionUID = 1;

  /** Nobody pays ticks for a traceback, so the search has a bound. */
  private static final int MAX_CANDIDATES = 1_000;

  final transient Supplier<@Nullable String> hint;

  private UnknownName(ErrorCode code, String message, Supplier<@Nullable String> hint) {
    super(code, message);
    this.hint = hint;
  }

  /** For a message that nothing answers. */
  static UnknownName ofMessage(Vm vm, WorldObject receiver, String name, String problem) {
    return new UnknownName(
        ErrorCode.E_METHODNF, problem, () -> hintForMessage(vm, receiver, name, ticks -> {}));
  }

  /** What may have been meant by a message. It names only what anyone may know of. */
  public static @Nullable String hintForMessage(
      Vm vm, WorldObject receiver, String name, LongConsumer meter) {
    return vm.builtins().names().contains(name)
        ? "there is a function of that name: see 'help " + name + "()'"
        : Suggestions.hint(name, answeredBy(receiver), meter);
  }

  /** For a {@code $name}, which is a variable of {@code #0}. */
  static UnknownName ofSystemName(WorldObject system, String name) {
    return new UnknownName(
        ErrorCode.E_VARNF,
        system + " has no variable $" + name,
        () -> hintForSystemName(system, name, ticks -> {}));
  }

  /** What may have been meant by a {@code $name}. */
  public static @Nullable String hintForSystemName(
      WorldObject system, String name, LongConsumer meter) {
    List<String> names =
        system.shape().variables().stream().map(each -> "$" + each.name()).toList();
    return Suggestions.hint("$" + name, names, meter);
  }

  private static List<String> answeredBy(WorldObject receiver) {
    List<WorldObject> line = new ArrayList<>(List.of(receiver));
    line.addAll(receiver.kind().ancestors());
    List<String> names = new ArrayList<>();
    for (int i = 0; i < line.size() && names.size() < MAX_CANDIDATES; i++) {
      WorldObject object = line.get(i);
      object.members().methods().values().forEach(method -> names.add(method.name()));
      object.shape().variables().stream()
          .filter(Variable::isPublic)
          .forEach(variable -> names.add(variable.name()));
    }
    return names.subList(0, Math.min(names.size(), MAX_CANDIDATES));
  }
}
