package permafrost.builtin;

import java.util.List;

/** The classes that declare this package's built-ins. */
public final class Topics {
  /**
   * The most used come first, since a built-in is looked for in them in this order, by reflection.
   */
  public static final List<Class<?>> ALL =
      List.of(
          ConversionBuiltins.class,
          ListBuiltins.class,
          StringBuiltins.class,
          OutputBuiltins.class,
          SearchBuiltins.class,
          MapBuiltins.class,
          MathBuiltins.class,
          RandomBuiltins.class,
          CaseBuiltins.class,
          ObjectBuiltins.class,
          PlaceBuiltins.class,
          VariableBuiltins.class,
          AuthorityBuiltins.class,
          IsolationBuiltins.class,
          TaskBuiltins.class,
          MethodBuiltins.class,
          VerbBuiltins.class,
          MatchingBuiltins.class,
          WaitBuiltins.class,
          LayoutBuiltins.class,
          FloatBuiltins.class,
          BitBuiltins.class,
          RegexBuiltins.class,
          TimeBuiltins.class,
          QuotaBuiltins.class,
          TeamBuiltins.class,
          AuthorshipBuiltins.class,
          LinkBuiltins.class,
          DebuggingBuiltins.class,
          WorldBuiltins.class);

  private Topics() {}
}
