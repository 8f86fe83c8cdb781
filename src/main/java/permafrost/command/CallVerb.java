package permafrost.command;

import static permafrost.value.ErrorCode.E_ARGTYPE;
import static permafrost.value.ErrorCode.E_MAXREC;
import static permafrost.value.ErrorCode.E_NARGS;

import java.util.List;
import permafrost.value.CoolError;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Code;
import permafrost.vm.Command;
import permafrost.vm.Messages;
import permafrost.vm.Slice;
import permafrost.world.Routine;
import permafrost.world.Verb;
import permafrost.world.WorldObject;

/** {@code object.call_verb(line)}: offers a line to one object, within the caller's slice. */
final class CallVerb extends Code {
  @Override
  public Object call(
      Slice slice,
      WorldObject self,
      Object arguments,
      WorldObject caller,
      WorldObject callerAuthority,
      int depth) {
    Object[] args = arrayOf(arguments);
    if (args.length != 1) {
      throw new CoolError(E_NARGS, "call_verb takes 1 argument, got " + args.length);
    }
    if (!Strings.is(args[0])) {
      throw new CoolError(E_ARGTYPE, "call_verb needs a str, got " + Values.describe(args[0]));
    }
    if (depth > slice.vm().limits().callDepth()) {
      throw new CoolError(E_MAXREC);
    }
    slice.charge(Ticks.CALL_VERB + Values.size(args[0]));
    Line line = Line.ofText(args[0].toString());
    if (line.isEmpty()) {
      return 1L;
    }
    for (VerbPattern pattern : VerbTable.matching(slice.world(), self, line.verb())) {
      Verb verb = pattern.verb();
      slice.charge(pattern.ticksToParse(line));
      List<Command> readings = pattern.readings(line);
      if (!readings.isEmpty()) {
        Routine method = self.kind().method(verb.method());
        if (method != null) {
          // The call itself has the rights of the verb's author, which would open it to anyone.
          slice.vm().program(method).guard().checkCaller(self, caller, callerAuthority);
        }
        Command outer = slice.command();
        slice.setCommand(readings.get(0));
        try {
          return Messages.find(slice, self, verb.method())
              .call(
                  slice, self, line.words(), caller, verb.authorityFor(callerAuthority), depth + 1);
        } finally {
          slice.setCommand(outer);
        }
      }
    }
    return 1L;
  }
}
