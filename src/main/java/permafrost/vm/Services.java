package permafrost.vm;

import static permafrost.value.ErrorCode.E_PERM;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolError;

/**
 * The Java objects that built-ins need, such as the scheduler or the accounts. A built-in gets one
 * by declaring a leading parameter of its class, or of an interface that the class implements.
 */
public final class Services {
  /** Compiled code supplies these itself. */
  private static final Set<Class<?>> OF_THE_CALL = Set.of(Slice.class, Frame.class, Locals.class);

  private final Map<Class<?>, Object> byType = new HashMap<>();
  private final Set<Class<?>> serverOnly = new HashSet<>();

  Services() {}

  public void add(Object... services) {
    for (Object service : services) {
      byType.put(service.getClass(), service);
      for (Class<?> type : service.getClass().getInterfaces()) {
        byType.put(type, service);
      }
    }
  }

  /** Lets the built-ins that need these services compile without them, and raise E_PERM. */
  public void markServerOnly(Class<?>... types) {
    serverOnly.addAll(List.of(types));
  }

  /** Takes a service away before any code has run, so that its built-ins raise E_PERM. */
  public void withdraw(Class<?> type) {
    byType.remove(type);
    markServerOnly(type);
  }

  /** Throws an {@link IllegalStateException} if a built-in of this class lacks a service. */
  public void requireFor(Class<?> topic) {
    for (Method method : topic.getDeclaredMethods()) {
      Signature signature = new Signature(method.getName(), method);
      if (!signature.hasOnlyCoolTypes() && method.isAnnotationPresent(Builtin.class)) {
        throw new IllegalStateException(
            "%s.%s must take its services first, and then take and return only COOL values"
                .formatted(topic.getSimpleName(), method.getName()));
      }
      for (Class<?> type : signature.supplied()) {
        // The annotation is read last, since reading all of them would slow every start.
        if (!isKnown(type) && method.isAnnotationPresent(Builtin.class)) {
          throw new IllegalStateException(
              "%s.%s needs the service %s, which was not added; see game.Assembly"
                  .formatted(topic.getSimpleName(), method.getName(), type.getName()));
        }
      }
    }
  }

  private boolean isKnown(Class<?> type) {
    return OF_THE_CALL.contains(type) || byType.containsKey(type) || serverOnly.contains(type);
  }

  public @Nullable Object find(Class<?> type) {
    return byType.get(type);
  }

  <T> T get(Class<T> type) {
    Object service = find(type);
    if (service != null) {
      return type.cast(service);
    } else if (serverOnly.contains(type)) {
      throw new CoolError(E_PERM, "that needs a running server");
    }
    throw new IllegalStateException("The service " + type.getName() + " was not added");
  }
}
