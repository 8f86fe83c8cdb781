package permafrost.source;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.ObjectDeclaration;
import permafrost.lang.Parser;
import permafrost.lang.SourceText;
import permafrost.sims.ObjectFile;
import permafrost.value.ObjId;

/**
 * One text to install, parsed if it is COOL. It serves for one installation only, since its
 * diagnostics keep what that finds.
 */
public final class SourceFile {
  /** How much text, in chars, one file or one {@link Queue} keeps the trees of. */
  private static final int MAX_PARSED_LENGTH = 500_000;

  /** A char takes up to three bytes of UTF-8. */
  private static final long MAX_BYTES = 3L * Parser.MAX_LENGTH;

  private final String path;
  private final Diagnostics diagnostics;
  final List<ObjectOutline> objects = new ArrayList<>(1);

  /** The {@linkplain ExportSeal#digest digest} of the text, if it has a seal. */
  String digest = "";

  private @Nullable FolderOwner owner;

  /** A file with no COOL objects: YAML, or one that could not be read. */
  public SourceFile(String path, Diagnostics diagnostics) {
    this.path = path;
    this.diagnostics = diagnostics;
  }

  public static SourceText readText(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + " is a folder, not a file");
    }
    return readText(file, Files.size(file));
  }

  /** Reads a file whose size is known, which spares a big import a system call for each. */
  public static SourceText readText(Path file, long size) throws IOException {
    if (size > MAX_BYTES) {
      throw new IOException(file + " is too big; split it into several files");
    }
    try {
      String text = Files.readString(file);
      // With only CRs for line ends, the first comment would swallow the whole file.
      return new SourceText(file.toString(), text.contains("\n") ? text : text.replace('\r', '\n'));
    } catch (CharacterCodingException notText) {
      throw new IOException(file + " is not UTF-8 text; save it in that encoding", notText);
    }
  }

  /** Parses a file of COOL, and leaves one of YAML to its front end. Any thread may call this. */
  public static SourceFile parse(String path, SourceText text) {
    return ObjectFile.isYaml(path)
        ? new SourceFile(path, new Diagnostics(text))
        : parse(path, new Diagnostics(text));
  }

  /** Parses COOL. */
  public static SourceFile parse(String path, Diagnostics diagnostics) {
    SourceFile file = new SourceFile(path, diagnostics);
    String text = diagnostics.source().text();
    for (int start = 0; start < text.length(); ) {
      int errors = diagnostics.errorCount();
      Parser.Section section = Parser.section(diagnostics, start);
      for (ObjectDeclaration tree : section.objects()) {
        ObjectOutline outline = ObjectOutline.of(tree, start);
        boolean keepsTree = start < MAX_PARSED_LENGTH || diagnostics.errorCount() > errors;
        file.objects.add(keepsTree ? outline : outline.withoutTree());
        if (outline.seal() != null && file.digest.isEmpty()) {
          file.digest = ExportSeal.digest(text);
        }
      }
      start = section.end();
    }
    return file;
  }

  /** The inside of an object, as the whole of a declaration of it. */
  public static SourceFile of(ObjId object, Diagnostics diagnostics, ObjectDeclaration members) {
    SourceFile file = new SourceFile("", diagnostics);
    file.objects.add(ObjectOutline.of(members.named(object), 0));
    return file;
  }

  /** Where it is in the imported folder, with {@code /} between the names. */
  public String path() {
    return path;
  }

  public Diagnostics diagnostics() {
    return diagnostics;
  }

  /** Whose pulled folder it lies in, or null. */
  public @Nullable FolderOwner owner() {
    return owner;
  }

  public void setOwner(FolderOwner owner) {
    this.owner = owner;
  }

  /** The numbers that it gives its objects. */
  public List<ObjId> numbers() {
    return objects.stream().map(ObjectOutline::number).filter(Objects::nonNull).toList();
  }

  /** Whether it has {@code object $name}. Give the name in lower case. */
  public boolean declares(String name) {
    return objects.stream()
        .map(ObjectOutline::systemName)
        .anyMatch(declared -> declared != null && declared.key().equals(name));
  }

  /** Whether it has the {@code #0} of an export, or of a world that does without the core. */
  private boolean startsWholeWorld() {
    return objects.stream()
        .map(ObjectOutline::tree)
        .filter(Objects::nonNull)
        .anyMatch(tree -> tree.clause(Clauses.NEXT_ID) != null || declinesCore(tree));
  }

  /** Whether a declaration says {@code with core = false}. */
  static boolean declinesCore(ObjectDeclaration tree) {
    return ObjectOutline.literal(tree.clause(Clauses.CORE)) instanceof Long flag && flag == 0;
  }

  /** Files that wait their turn. Once they are many, the later ones drop their trees. */
  public static final class Queue implements Iterator<SourceFile> {
    private final Deque<SourceFile> files = new ArrayDeque<>();
    private Iterator<SourceFile> unread = Collections.emptyIterator();
    private long length;

    /**
     * Reads files until it is clear whether they hold a whole world, and says whether they do. The
     * rest are read when their turn comes.
     */
    public boolean takeUntilWholeWorld(Iterator<SourceFile> source) {
      unread = source;
      while (unread.hasNext()) {
        add(unread.next());
        if (files.getLast().startsWholeWorld()) {
          return true;
        }
      }
      return false;
    }

    public void add(SourceFile file) {
      length += file.diagnostics.source().text().length();
      if (length > MAX_PARSED_LENGTH && !file.diagnostics.hasErrors()) {
        file.objects.replaceAll(ObjectOutline::withoutTree);
      }
      files.add(file);
    }

    @Override
    public boolean hasNext() {
      return !files.isEmpty() || unread.hasNext();
    }

    @Override
    public SourceFile next() {
      return files.isEmpty() ? unread.next() : files.remove();
    }

    /** Those that have been read, and are still waiting. */
    public Deque<SourceFile> files() {
      return files;
    }
  }
}
