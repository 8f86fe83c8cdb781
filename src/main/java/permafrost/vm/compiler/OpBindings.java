package permafrost.vm.compiler;

import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;
import permafrost.value.Container;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.ErrorCode;
import permafrost.value.Values;
import permafrost.vm.Arguments;
import permafrost.vm.Arithmetic;
import permafrost.vm.CallGuard;
import permafrost.vm.CallSite;
import permafrost.vm.Calls;
import permafrost.vm.Code;
import permafrost.vm.Containers;
import permafrost.vm.Control;
import permafrost.vm.Edits;
import permafrost.vm.Frame;
import permafrost.vm.Interpolation;
import permafrost.vm.Locals;
import permafrost.vm.Loops;
import permafrost.vm.Messages;
import permafrost.vm.Places;
import permafrost.vm.Program;
import permafrost.vm.Resumption;
import permafrost.vm.Signature;
import permafrost.vm.Slice;
import permafrost.vm.VariableSite;
import permafrost.vm.VariableWrites;
import permafrost.vm.Vm;
import permafrost.world.Cells;
import permafrost.world.WorldObject;

/**
 * Binds each {@link Op} to the Java methods that do its work, by example calls. Nothing runs them:
 * they are here for javac to check, and {@link OpBindingReader} reads from this class's bytecode
 * which methods javac chose. Method references would be checked as well, but each would add to the
 * time that every start takes.
 *
 * <p>The calls after an op, up to the next op, are its forms. One that takes more unboxed nums
 * comes before one that takes fewer. A call that gives no result stands on the line after its op.
 */
@SuppressWarnings("NullAway.Init") // There is never an instance.
abstract class OpBindings {
  // Stand-ins for the arguments, of which only the types matter.
  Slice slice;
  Object value;
  long num;
  double real;
  int index;
  Object[] values;
  CoolList list;
  WorldObject object;
  Frame frame;
  ErrorCode code;
  Code callee;
  CallGuard guard;
  Program program;
  CoolError error;
  Resumption resumption;
  Places places;
  Vm vm;
  Signature form;

  abstract void bind(Op op, Object... forms);

  /** For a call that an emitter writes by hand, and whose result must thus keep its type. */
  abstract <T> void bindTyped(Op op, @Nullable T result);

  void examples() throws IllegalAccessException {
    // Arithmetic and comparison.
    bind(
        Op.ADD,
        Arithmetic.add(num, num),
        Arithmetic.add(real, real),
        Arithmetic.add(slice, value, value));
    bind(
        Op.SUBTRACT,
        Arithmetic.subtract(num, num),
        Arithmetic.subtract(real, real),
        Arithmetic.subtract(slice, value, value));
    bind(
        Op.MULTIPLY,
        Arithmetic.multiply(num, num),
        Arithmetic.multiply(real, real),
        Arithmetic.multiply(value, value));
    bind(
        Op.DIVIDE,
        Arithmetic.divide(num, num),
        Arithmetic.divide(real, real),
        Arithmetic.divide(value, value));
    bind(Op.REMAINDER, Arithmetic.remainder(num, num), Arithmetic.remainder(slice, value, value));
    bind(Op.NEGATE, Arithmetic.negate(num), Arithmetic.negate(real), Arithmetic.negate(value));
    bind(
        Op.EQUAL,
        Arithmetic.equal(num, num),
        Arithmetic.equal(real, real),
        Arithmetic.equal(slice, value, value));
    bind(
        Op.LESS,
        Arithmetic.less(num, num),
        Arithmetic.less(real, real),
        Arithmetic.less(slice, value, value));
    bind(
        Op.GREATER,
        Arithmetic.greater(num, num),
        Arithmetic.greater(real, real),
        Arithmetic.greater(slice, value, value));
    bind(Op.IS_TRUE, Arithmetic.isTrue(num), Arithmetic.isTrue(value));
    bind(Op.NOT, Arithmetic.not(false));

    // Strings, lists and maps.
    bind(Op.INDEX, Containers.index(slice, value, num), Containers.index(slice, value, value));
    bind(Op.FIELD, Containers.field(slice, value, value));
    bind(Op.INDEX_OR_ERROR, Containers.indexOrError(slice, value, value));
    bind(Op.RANGE, Containers.range(slice, value, value, value));
    bind(Op.RANGE_FROM, Containers.rangeFrom(slice, value, value));
    bind(Op.LAST_INDEX, Containers.lastIndex(value));
    bind(Op.POSITION, Containers.position(slice, value, value));
    bind(Op.LIST, Containers.list(slice, values));
    bind(Op.SPLICED, Containers.spliced(value));
    bind(Op.CHECK_SPLICED, Containers.checkSpliced(value));
    bind(Op.JOIN, Containers.join(slice, value, value));
    bind(Op.JOIN_ONE, Containers.joinOne(slice, value, value));
    bind(Op.MAP, Containers.map(slice, list));
    bind(Op.RECORD, Containers.record(slice, value, values));
    bind(Op.INTERPOLATE, Interpolation.interpolate(slice, values));
    bind(Op.LEND, Edits.lend(value));
    bind(Op.FROZEN, Edits.frozen(value));
    bind(Op.EDIT, Edits.edit(slice, value, num, value), Edits.edit(slice, value, value, value));
    bind(Op.EDIT_INSIDE, Edits.editInside(slice, value, value, value, value));
    bind(Op.EDIT_ALONG, Edits.editAlong(slice, value, value, values));
    bind(Op.APPEND_TO, Edits.appendTo(slice, value, value));

    // Object variables.
    bind(Op.READ, Places.peek(places, num, object)); // The emitter adds the unwrapping.
    bind(Op.READ_TO_EDIT, Places.readToEdit(places, num, object));
    bind(Op.PEEK, Places.peek(places, num, object));
    bind(Op.PREFETCH, Places.prefetch(places, num, object));
    bind(Op.READ_SYSTEM, VariableSite.readSystem(slice, value));
    bind(Op.BORROW_FROM, VariableSite.borrow(slice, value, object));
    bind(Op.READ_TO_EDIT_FROM, VariableSite.readToEdit(slice, value, object));
    bind(Op.SITE_NAMED, VariableSite.named(slice, value));
    bind(Op.WRITABLE, VariableWrites.writable(frame, value));
    bind(Op.ASSIGN);
    VariableWrites.assign(frame, value, value, value);

    // Messages and their arguments.
    bind(Op.RECEIVER, Messages.receiver(slice, value));
    bind(Op.RECEIVER_OF, Messages.receiverOf(slice, value, value));
    bind(Op.ANCESTOR, Messages.ancestor(slice, object, value));
    bind(Op.FIND, Messages.find(slice, object, value));
    bind(Op.FIND_IN_ANCESTOR, Messages.findInAncestor(slice, object, value));
    bind(Op.FIND_AT_SITE, CallSite.findAtSite(slice, value, object));
    bind(Op.FIND_IN_PARENTS, CallSite.findInParents(slice, value, object));
    bind(Op.ARRAY, Calls.array(values));
    bind(Op.SPREAD, Calls.spread(slice, list));
    bind(Op.ARGUMENT, Calls.argument(slice, value, num), Calls.argument(slice, value, value));
    bind(Op.ARGUMENT_AMONG_SEVERAL, Calls.argumentAmongSeveral(value, num));
    bind(Op.ONLY_ARGUMENT, Calls.onlyArgument(value, value));
    bind(Op.ARGUMENT_LIST, Calls.argumentList(slice, value));
    bind(Op.ARGUMENT_COUNT, Calls.argumentCount(value));
    bind(Op.TYPED, Calls.typed(value, value, value, num));
    bind(Op.TYPED_NUM, Calls.typedNum(value, value, num));
    bind(Op.TYPED_FLOAT, Calls.typedFloat(value, value, num));
    bind(Op.REST, Calls.rest(list, num));
    bind(Op.CALL_NATIVE, Calls.callNative(frame, value));
    bind(Op.CHECK_COUNT);
    Calls.checkCount(value, value, num, num);

    // Statements and special words.
    bind(Op.ELEMENTS_OF, Loops.elementsOf(slice, value));
    bind(Op.COUNT, Loops.count(value));
    bind(Op.ELEMENT_AT, Loops.elementAt(value, num));
    bind(Op.KEY_AT, Loops.keyAt(value, value, num));
    bind(Op.VALUE_AT, Loops.valueAt(slice, value, value, num));
    bind(Op.LOOP_BOUND, Loops.loopBound(num), Loops.loopBound(value));
    bind(Op.PLAYER, Control.player(slice));
    bind(Op.ARGSTR, Control.argstr(slice));
    bind(Op.DOBJ, Control.dobj(slice));
    bind(Op.PREP, Control.prep(slice));
    bind(Op.IOBJ, Control.iobj(slice));
    bind(Op.PARENTS, Control.parents(slice, object));
    bind(Op.ERROR_CODE, Control.errorCode(value));
    bind(Op.RAISE, Control.raise(code));
    bind(Op.RAISE_WITH, Control.raiseWith(slice, code, value));
    bind(Op.CAUGHT_MESSAGE, Control.caughtMessage(slice, value));
    bind(Op.IS_AMONG, Control.isAmong(code, num));
    bind(Op.STATE_ENDED, Control.stateEnded(slice));
    bind(Op.IS_CURRENT, Control.isCurrent(object, value));
    bind(Op.FORK);
    Control.fork(frame, value, index, values);
    bind(Op.ENTER_STATE);
    Control.enterState(slice, object, "");

    // Used by the emitters: entering, leaving and resuming a frame.
    this.<Object>bindTyped(Op.CALL, callee.call(slice, object, value, object, object, index));
    this.<WorldObject>bindTyped(Op.ENTER, guard.enter(slice, object, object, object, index));
    this.<Object>bindTyped(
        Op.CALL_AS_PAYER, guard.callAsPayer(callee, slice, object, value, object, object, index));
    this.<Frame>bindTyped(
        Op.FRAME, Frame.of(frame, program, slice, object, value, object, object, index, object));
    this.<RuntimeException>bindTyped(Op.UNWIND, program.unwind(error, slice, object, index));
    this.<Object>bindTyped(Op.CAPTURE, Program.capture(value, frame, index, values));
    this.<Resumption>bindTyped(Op.RESUMPTION, Resumption.of(slice));
    this.<WorldObject>bindTyped(Op.SAVED_AUTHORITY, resumption.authority());
    this.<Integer>bindTyped(Op.SAVED_POSITION, resumption.position());
    this.<Object>bindTyped(Op.SAVED_SLOT, resumption.slot(index));
    this.<Object>bindTyped(Op.AWAITED_RESULT, resumption.result());
    bind(Op.RESTORE_LOCKS);
    resumption.restoreLocks(frame);

    // Used by the emitters: parts of steps and terms.
    this.<Object[]>bindTyped(Op.CONSTANTS, CoolCompiler.constantsOf(MethodHandles.lookup()));
    this.<Object[]>bindTyped(Op.NO_ARGUMENTS, Code.NO_ARGUMENTS);
    this.<CoolError>bindTyped(Op.CATCH, Control.caught(error, slice, num));
    this.<ErrorCode>bindTyped(Op.CODE_OF_ERROR, error.code());
    this.<String>bindTyped(Op.MESSAGE_OF_ERROR, error.getMessage());
    this.<Object>bindTyped(Op.SHARE, Container.share(value));
    bind(Op.ASSERT_FROZEN);
    Edits.assertFrozen(value);
    this.<Places>bindTyped(Op.PLACES_IN, VariableSite.placesIn(slice, value, object));
    this.<Object>bindTyped(Op.UNWRAP, Cells.unwrap(value));
    this.<Object>bindTyped(Op.UNWRAP_UNLESS, Cells.unwrapUnless(value, Object.class));
    this.<Object>bindTyped(Op.PEEK_TO_WRITE, Places.peekToWrite(places, num, object));
    this.<Places>bindTyped(Op.WRITE, Places.write(value, places, num, object));
    this.<Places>bindTyped(Op.WRITE_NUM, Places.writeNum(num, places, num, object));
    this.<Places>bindTyped(Op.WRITE_FLOAT, Places.writeFloat(real, places, num, object));
    this.<Boolean>bindTyped(Op.HOLDS_NUM, Cells.holdsNum(value));
    this.<Long>bindTyped(Op.NUM_IN, Cells.numIn(value));
    this.<Boolean>bindTyped(Op.HOLDS_FLOAT, Cells.holdsFloat(value));
    this.<Boolean>bindTyped(Op.HOLDS_NUMBER, Cells.holdsNumber(value));
    this.<Double>bindTyped(Op.FLOAT_IN, Cells.floatIn(value));
    bind(Op.SET_NUM_CELL);
    Cells.set(num, value);
    bind(Op.SET_FLOAT_CELL);
    Cells.set(real, value);
    bind(Op.CHARGE);
    slice.charge(num);

    // Used by the emitters: the arguments and results of built-ins.
    this.<Locals>bindTyped(Op.LOCALS, Locals.of(program, values));
    this.<Vm>bindTyped(Op.VM, slice.vm());
    this.<Object>bindTyped(Op.SERVICE, vm.service(Object.class));
    this.<Double>bindTyped(Op.CHECK_FLOAT, Arithmetic.real(real));
    this.<Object>bindTyped(Op.CHECK_RESULT, Arguments.result(value, slice));
    bind(Op.WATCH);
    slice.watch();
    this.<Boolean>bindTyped(Op.TO_BOOLEAN, Values.isTrue(value));
    bind(
        Op.CONVERT,
        Arguments.toLong(value, slice, form, index),
        Arguments.toInt(value, slice, form, index),
        Arguments.toDouble(value, slice, form, index),
        Arguments.toString(value, slice, form, index),
        Arguments.toCoolList(value, slice, form, index),
        Arguments.toCoolMap(value, slice, form, index),
        Arguments.toObjId(value, slice, form, index),
        Arguments.toWorldObject(value, slice, form, index),
        Arguments.toErrorCode(value, slice, form, index));
  }
}
