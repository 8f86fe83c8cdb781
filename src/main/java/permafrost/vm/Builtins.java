package permafrost.vm;

import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The built-in functions of one engine, read from the {@link Builtin} methods of some classes. */
public final class Builtins {
  /**
   * One built-in.
   *
   * @param topic the class that declares it
   * @param forms its overloads, fewest arguments first
   * @param forNums its overloads that are marked {@link ForNums}, that for nums first
   */
  public record Declaration(
      String name, Class<?> topic, List<Signature> forms, List<Signature> forNums) {
    public String doc() {
      return forms.stream()
          .map(form -> form.method().getAnnotation(Builtin.class).doc())
          .collect(Collectors.joining());
    }

    public List<String> usages() {
      return forms.stream().map(Signature::usage).toList();
    }
  }

  private final Deque<Class<?>> unread;
  private final Map<String, Declaration> declarations = new TreeMap<>();

  public Builtins(List<Class<?>> topics) {
    unread = new ArrayDeque<>(topics);
  }

  /** Reads topics only until one has the name, since reading them all would slow every start. */
  public @Nullable Declaration find(String key) {
    while (!declarations.containsKey(key) && !unread.isEmpty()) {
      read(unread.remove());
    }
    return declarations.get(key);
  }

  /** Every built-in, in order of name. */
  public Collection<Declaration> all() {
    while (!unread.isEmpty()) {
      read(unread.remove());
    }
    return Collections.unmodifiableCollection(declarations.values());
  }

  public List<String> names() {
    return all().stream().map(Declaration::name).toList();
  }

  private static Signature signatureOf(Method method) {
    return new Signature(Signature.snakeCase(method.getName()), method);
  }

  private void read(Class<?> topic) {
    Map<String, List<Signature>> forms = new HashMap<>();
    Map<String, List<Signature>> forNums = new HashMap<>();
    for (Method method : topic.getDeclaredMethods()) {
      if (method.isAnnotationPresent(Builtin.class)) {
        Signature form = signatureOf(method);
        forms.computeIfAbsent(form.name(), key -> new ArrayList<>()).add(form);
      } else if (method.isAnnotationPresent(ForNums.class)) {
        Signature form = signatureOf(method);
        List<Signature> unboxed = forNums.computeIfAbsent(form.name(), key -> new ArrayList<>());
        unboxed.add(form.takesOnly(long.class) ? 0 : unboxed.size(), form);
      }
    }
    for (Map.Entry<String, List<Signature>> entry : forms.entrySet()) {
      String name = entry.getKey();
      entry.getValue().sort(Comparator.comparingInt(form -> form.operands().size()));
      Declaration declaration =
          new Declaration(
              name, topic, List.copyOf(entry.getValue()), forNums.getOrDefault(name, List.of()));
      if (declarations.put(name, declaration) != null) {
        throw new IllegalStateException("Two topics declare the built-in " + name);
      }
    }
  }
}
