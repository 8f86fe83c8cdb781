package permafrost.vm.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.GETSTATIC;

import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import permafrost.vm.Signature;

/** Holds the rules of {@link OpBindings} that javac cannot check. */
class OpTest {
  @Test
  void everyOpIsBoundToMethodsThatCompiledCodeMayCall() {
    for (Op op : Op.values()) {
      assertThat(op.instructions())
          .as("%s", op)
          .isNotEmpty()
          .allMatch(
              each ->
                  each.opcode() == GETSTATIC || Modifier.isPublic(each.method().getModifiers()));
    }
  }

  @Test
  void formsThatTakeMoreNumsComeFirst() {
    for (Op op : Op.values()) {
      if (op.instructions().size() > 1 && op != Op.CONVERT) {
        assertThat(op.forms().stream().map(Signature::operands)).doesNotHaveDuplicates();
        assertThat(
                op.forms().stream().map(form -> Collections.frequency(form.operands(), long.class)))
            .as("%s", op)
            .isSortedAccordingTo(Comparator.reverseOrder());
      }
    }
  }

  @Test
  void anOpHasTheOverloadsThatItsExamplesCall() {
    assertThat(Op.ADD.forms().stream().map(Signature::operands))
        .containsExactly(
            List.of(long.class, long.class),
            List.of(double.class, double.class),
            List.of(Object.class, Object.class));
  }
}
