package permafrost.vm.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.MethodVisitor;
import permafrost.vm.Signature;
import permafrost.vm.compiler.OpBindingReader.Instruction;

/**
 * The operations of the run time that compiled code calls, built-ins apart. {@link OpBindings} says
 * which Java methods each stands for.
 */
enum Op implements Operation {
  // Arithmetic and comparison.
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  NEGATE,
  EQUAL,
  LESS,
  GREATER,
  IS_TRUE,
  NOT,

  // Strings, lists and maps.
  INDEX,
  FIELD,
  INDEX_OR_ERROR,
  RANGE,
  RANGE_FROM,
  LAST_INDEX,
  POSITION,
  LIST,
  SPLICED,
  CHECK_SPLICED,
  JOIN,
  JOIN_ONE,
  MAP,
  RECORD,
  INTERPOLATE,
  LEND,
  FROZEN,
  EDIT,
  EDIT_INSIDE,
  EDIT_ALONG,
  APPEND_TO,

  // Object variables.
  READ,
  READ_TO_EDIT,
  PEEK,
  PREFETCH,
  READ_SYSTEM,
  BORROW_FROM,
  READ_TO_EDIT_FROM,
  SITE_NAMED,
  WRITABLE,
  ASSIGN,

  // Messages and their arguments.
  RECEIVER,
  RECEIVER_OF,
  ANCESTOR,
  FIND,
  FIND_IN_ANCESTOR,
  FIND_AT_SITE,
  FIND_IN_PARENTS,
  ARRAY,
  SPREAD,
  ARGUMENT,
  ARGUMENT_AMONG_SEVERAL,
  ONLY_ARGUMENT,
  ARGUMENT_LIST,
  ARGUMENT_COUNT,
  TYPED,
  TYPED_NUM,
  TYPED_FLOAT,
  REST,
  CALL_NATIVE,
  CHECK_COUNT,

  // Statements and special words.
  ELEMENTS_OF,
  COUNT,
  ELEMENT_AT,
  KEY_AT,
  VALUE_AT,
  LOOP_BOUND,
  PLAYER,
  ARGSTR,
  DOBJ,
  PREP,
  IOBJ,
  PARENTS,
  ERROR_CODE,
  RAISE,
  RAISE_WITH,
  CAUGHT_MESSAGE,
  IS_AMONG,
  STATE_ENDED,
  IS_CURRENT,
  FORK,
  ENTER_STATE,

  // Used by the emitters: entering, leaving and resuming a frame.
  CALL,
  ENTER,
  CALL_AS_PAYER,
  FRAME,
  UNWIND,
  CAPTURE,
  RESUMPTION,
  SAVED_AUTHORITY,
  SAVED_POSITION,
  SAVED_SLOT,
  AWAITED_RESULT,
  RESTORE_LOCKS,

  // Used by the emitters: parts of steps and terms.
  CONSTANTS,
  NO_ARGUMENTS,
  CATCH,
  CODE_OF_ERROR,
  MESSAGE_OF_ERROR,
  SHARE,
  ASSERT_FROZEN,
  PLACES_IN,
  UNWRAP,
  UNWRAP_UNLESS,
  PEEK_TO_WRITE,
  WRITE,
  WRITE_NUM,
  WRITE_FLOAT,
  HOLDS_NUM,
  NUM_IN,
  HOLDS_FLOAT,
  HOLDS_NUMBER,
  FLOAT_IN,
  SET_NUM_CELL,
  SET_FLOAT_CELL,
  CHARGE,

  // Used by the emitters: the arguments and results of built-ins.
  LOCALS,
  VM,
  SERVICE,
  CHECK_FLOAT,
  CHECK_RESULT,
  WATCH,
  TO_BOOLEAN,
  CONVERT;

  private static final Map<Op, List<Instruction>> INSTRUCTIONS = OpBindingReader.read();

  /** Filled as ops are used, since reflection is slow while the JVM is starting. */
  private static final Map<Op, List<Signature>> FORMS = new ConcurrentHashMap<>();

  /** Writes the call of an op that has one form, whose arguments are on the stack. */
  void emit(MethodVisitor code) {
    instructions().get(0).emit(code);
  }

  @Override
  public List<Signature> forms() {
    return FORMS.computeIfAbsent(this, Op::findForms);
  }

  private List<Signature> findForms() {
    List<Signature> forms = new ArrayList<>();
    for (Instruction instruction : instructions()) {
      forms.add(new Signature(instruction.name(), instruction.method()));
    }
    return forms;
  }

  List<Instruction> instructions() {
    return Objects.requireNonNull(INSTRUCTIONS.get(this), name());
  }
}
