package permafrost.build;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.F_FULL;
import static org.objectweb.asm.Opcodes.NOP;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import permafrost.value.NeverInline;
import permafrost.vm.Builtin;
import permafrost.vm.Inlinable;

/**
 * A step of the build, which keeps the JIT compiler from inlining built-ins and {@link NeverInline}
 * methods. Left alone, it copies the whole of a map look-up into each place that uses one, which
 * makes a routine take seconds to optimise and leaves no room to inline what matters.
 *
 * <p>Only the JDK may use {@code @DontInline}, and {@code -XX:CompileCommand} is a flag that {@code
 * java -jar} users will not pass. But HotSpot never inlines a method of more than 325 bytes of
 * bytecode. So this ends each such method with NOPs that never run. A build without this step, or a
 * JVM with other limits, differs only in speed.
 */
public final class MethodPadding extends ClassVisitor {
  /** More than HotSpot's {@code FreqInlineSize}, the most bytes that it inlines at a hot call. */
  private static final int PADDING = 330;

  private boolean hasPadded;

  private MethodPadding(ClassWriter writer) {
    super(ASM9, writer);
  }

  /** Pads the classes under the folder that is the one argument. */
  public static void main(String[] arguments) throws IOException {
    try (Stream<Path> files = Files.walk(Path.of(arguments[0]))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        pad(file);
      }
    }
  }

  private static void pad(Path classFile) throws IOException {
    ClassWriter writer = new ClassWriter(0);
    MethodPadding padding = new MethodPadding(writer);
    new ClassReader(Files.readAllBytes(classFile)).accept(padding, 0);
    if (padding.hasPadded) {
      Files.write(classFile, writer.toByteArray());
    }
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    return new PaddedMethod(super.visitMethod(access, name, descriptor, signature, exceptions));
  }

  private final class PaddedMethod extends MethodVisitor {
    private boolean isMarked;
    private boolean isExempt;

    PaddedMethod(MethodVisitor writer) {
      super(ASM9, writer);
    }

    @Override
    public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean isVisible) {
      isMarked |= descriptor.equals(Type.getDescriptor(NeverInline.class));
      isMarked |= descriptor.equals(Type.getDescriptor(Builtin.class));
      isExempt |= descriptor.equals(Type.getDescriptor(Inlinable.class));
      return super.visitAnnotation(descriptor, isVisible);
    }

    @Override
    public void visitInsn(int opcode) {
      isExempt |= opcode == NOP; // javac writes none, so an earlier build has padded this.
      super.visitInsn(opcode);
    }

    @Override
    public void visitMaxs(int stack, int locals) {
      if (isMarked && !isExempt) {
        // The verifier wants a frame and an end even for code that nothing reaches.
        Object[] thrown = {Type.getInternalName(Throwable.class)};
        super.visitFrame(F_FULL, 0, new Object[0], 1, thrown);
        for (int i = 0; i < PADDING; i++) {
          super.visitInsn(NOP);
        }
        super.visitInsn(ATHROW);
        hasPadded = true;
      }
      super.visitMaxs(Math.max(stack, 1), locals);
    }
  }
}
