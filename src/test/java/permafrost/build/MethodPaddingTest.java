package permafrost.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.NOP;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import permafrost.builtin.ConversionBuiltins;
import permafrost.vm.Containers;

/** If the build left out its padding, nothing but speed would show it. */
class MethodPaddingTest {
  @Test
  void theBuildHasPaddedWhatIsMarkedOnceAndNothingElse() throws IOException {
    assertThat(paddingIn(Containers.class))
        .containsEntry("findField", 330)
        .doesNotContainKey("field");
    assertThat(paddingIn(ConversionBuiltins.class))
        .containsEntry("tostr", 330)
        .doesNotContainKey("lengthof");
  }

  /** The number of NOPs in each method that has any. */
  private static Map<String, Integer> paddingIn(Class<?> type) throws IOException {
    Map<String, Integer> counts = new HashMap<>();
    ClassVisitor counter =
        new ClassVisitor(ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return new MethodVisitor(ASM9) {
              @Override
              public void visitInsn(int opcode) {
                if (opcode == NOP) {
                  counts.merge(name, 1, Integer::sum);
                }
              }
            };
          }
        };
    new ClassReader(type.getName()).accept(counter, 0);
    return counts;
  }
}
