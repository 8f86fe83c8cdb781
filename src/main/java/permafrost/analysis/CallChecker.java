package permafrost.analysis;

import static permafrost.value.ErrorCode.E_METHODNF;
import static permafrost.value.ErrorCode.E_NARGS;
import static permafrost.value.ErrorCode.E_VARNF;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import permafrost.analysis.Symbol.ObjectMember;
import permafrost.lang.Arity;
import permafrost.lang.Diagnostics;
import permafrost.lang.Heading;
import permafrost.lang.Modifier;
import permafrost.vm.Builtins;
import permafrost.vm.Signature;
import permafrost.vm.UnknownName;
import permafrost.vm.Vm;
import permafrost.world.Routine;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Warns of calls that are sure to fail as the world now stands. They are no errors, since what is
 * missing may be written next. A warning tells nothing that making the call would not, unless the
 * viewer may read the object that it is about.
 */
public final class CallChecker {
  /** Looking for a near name takes a pass over all of them, so a text gets only so many. */
  private static final int MAX_SUGGESTIONS = 20;

  private record Call(
      Mention mention, Diagnostics diagnostics, boolean mayBeMissing, boolean mayMiscount) {
    void warn(String message, @Nullable String hint) {
      diagnostics.warning(mention.name().span(), message, hint);
    }

    boolean deservesSuggestion() {
      return diagnostics.all().size() < MAX_SUGGESTIONS;
    }
  }

  private final Analysis analysis;
  private final Vm vm;
  private final World world;
  private final List<Call> waiting = new ArrayList<>();
  private final Map<Routine, Arity> arities = new HashMap<>();

  public CallChecker(Analysis analysis) {
    this.analysis = analysis;
    this.vm = analysis.vm();
    this.world = vm.world();
  }

  /** Takes the calls of a routine. Those to objects wait for {@link #report}. */
  public void add(Mentions mentions, Diagnostics diagnostics) {
    for (Mention mention : mentions.all()) {
      switch (mention.kind()) {
        case FUNCTION -> checkFunction(callOf(mention, mentions, diagnostics));
        case MESSAGE, PASS, SYSTEM_NAME -> waiting.add(callOf(mention, mentions, diagnostics));
        default -> {}
      }
    }
  }

  private static Call callOf(Mention mention, Mentions around, Diagnostics diagnostics) {
    boolean isSystemName = mention.kind() == Mention.Kind.SYSTEM_NAME;
    boolean mayBeMissing = around.allowsForMissing(mention, isSystemName ? E_VARNF : E_METHODNF);
    return new Call(mention, diagnostics, mayBeMissing, around.expects(mention, E_NARGS));
  }

  /** Checks the calls to objects. Texts may name each other, so all must be installed by now. */
  public void report() {
    for (Call call : waiting) {
      WorldObject receiver = analysis.receiverOf(call.mention());
      if (receiver != null && !works(call, receiver) && !mayWorkOnDescendant(call)) {
        explain(call, receiver);
      }
    }
    waiting.clear();
  }

  private void checkFunction(Call call) {
    Builtins.Declaration function = vm.builtins().find(call.mention().key());
    Arity given = call.mention().arguments();
    if (function != null
        && !call.mayMiscount()
        && function.forms().stream().map(CallChecker::arityOf).noneMatch(given::overlaps)) {
      call.warn(
          "'" + function.name() + "' does not take " + given.describe(),
          "write " + String.join(" or ", function.usages()));
    }
  }

  private static Arity arityOf(Signature form) {
    return new Arity(form.arity(), form.takesRest() ? Arity.NO_LIMIT : form.arity());
  }

  private boolean mayWorkOnDescendant(Call call) {
    List<WorldObject> descendants = analysis.otherReceiversOf(call.mention());
    return descendants == null
        || descendants.stream().anyMatch(each -> answers(each, call) && works(call, each));
  }

  private boolean answers(WorldObject receiver, Call call) {
    return analysis.memberOf(receiver, call.mention()) != null;
  }

  /** Whether a call to this receiver succeeds, or fails in a way that its author expects. */
  private boolean works(Call call, WorldObject receiver) {
    Mention mention = call.mention();
    ObjectMember member = analysis.memberOf(receiver, mention);
    if (member == null) {
      return call.mayBeMissing() || vm.serverMessage(mention.key()) != null;
    }
    Routine method = member.method();
    return method == null
        ? call.mayBeMissing() || mention.arguments().overlaps(Arity.NONE)
        : call.mayMiscount() || mention.arguments().overlaps(visibleArity(method));
  }

  /** A stranger's protected method refuses a call before it counts the arguments. */
  private Arity visibleArity(Routine method) {
    return method.is(Modifier.PROTECTED) && !analysis.mayRead(method.definer())
        ? Arity.ANY
        : arities.computeIfAbsent(method, key -> Analysis.arityOf(key, world::charge));
  }

  private void explain(Call call, WorldObject receiver) {
    Mention mention = call.mention();
    String name = mention.name().text();
    ObjectMember member = analysis.memberOf(receiver, mention);
    Routine method = member == null ? null : member.method();
    if (method != null) {
      String takes = visibleArity(method).describe();
      call.warn(
          "'" + name + "' takes " + takes + ", and this gives it " + mention.arguments().range(),
          analysis.mayRead(method.definer()) ? Heading.of(method.source()).text() : null);
    } else if (member != null) {
      call.warn("'" + name + "' is a variable, so it takes no arguments", null);
    } else if (mention.kind() == Mention.Kind.PASS) {
      call.warn("no parent has a method '" + name + "' to pass to", null);
    } else if (mention.kind() == Mention.Kind.SYSTEM_NAME) {
      call.warn(
          "nothing is named $" + name,
          call.deservesSuggestion()
              ? UnknownName.hintForSystemName(receiver, name, world::charge)
              : null);
    } else {
      call.warn(world.nameOf(receiver) + " has no method '" + name + "'", hint(call, receiver));
    }
  }

  private @Nullable String hint(Call call, WorldObject receiver) {
    String name = call.mention().name().text();
    if (analysis.mayRead(receiver) && receiver.shape().find(name) != null) {
      return call.mention().receiver() == null
          ? "its variable is not public, so write '" + name + "' alone"
          : "its variable of that name is not public";
    }
    return call.deservesSuggestion()
        ? UnknownName.hintForMessage(vm, receiver, name, world::charge)
        : null;
  }
}
