package permafrost.editor;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.analysis.Analysis;
import permafrost.analysis.Mention;
import permafrost.analysis.Mention.Kind;
import permafrost.analysis.Mentions;
import permafrost.editor.Outline.Entry;
import permafrost.editor.Outline.Region;
import permafrost.editor.Outline.Sort;
import permafrost.lang.Diagnostics;
import permafrost.lang.Identifier;
import permafrost.lang.Member;
import permafrost.lang.Parser;
import permafrost.lang.SourceText;
import permafrost.lang.Span;
import permafrost.sims.FileLayout;
import permafrost.sims.ObjectFile;
import permafrost.sims.ObjectFile.Reference;
import permafrost.vm.compiler.CoolCompiler;
import permafrost.world.WorldObject;

/** Makes the outline of a YAML file that has been installed. */
public final class YamlOutliner {
  private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*");

  private final Analysis analysis;
  private final Outline outline;
  private final WorldObject object;

  private YamlOutliner(Analysis analysis, Outline outline, WorldObject object) {
    this.analysis = analysis;
    this.outline = outline;
    this.object = object;
  }

  /** The object is the one that was made from the file, or null if it has too many mistakes. */
  public static Outline of(Analysis analysis, SourceText source, @Nullable WorldObject object) {
    Outline outline = new Outline(source, /* isYaml= */ true);
    Span all = new Span(0, source.text().length());
    if (object != null) {
      outline.objects.add(new Region(object, all));
    }
    ObjectFile file = ObjectFile.read(new Diagnostics(source));
    if (file != null) {
      FileLayout layout = new FileLayout(file);
      List<Entry> members = layout.declarations().stream().map(YamlOutliner::entryFor).toList();
      outline.entries.add(
          new Entry(Sort.OBJECT, new Identifier(layout.title(), file.id()), all, members));
      if (object != null) {
        new YamlOutliner(analysis, outline, object).addMentions(file, layout);
      }
    }
    return outline;
  }

  private static Entry entryFor(FileLayout.Declaration declaration) {
    Sort sort =
        switch (declaration.role()) {
          case STATE -> Sort.VARIABLE;
          case METHOD -> Sort.METHOD;
          case ACTION -> Sort.VERB;
        };
    return new Entry(sort, declaration.name(), declaration.span(), List.of());
  }

  private void addMentions(ObjectFile file, FileLayout layout) {
    Identifier id = new Identifier(layout.title(), ObjectFile.key(file.id()));
    if (object.equals(analysis.vm().world().named(id.key()))) {
      addParaphrase(Mention.declaring(Kind.SYSTEM_NAME, id, object));
    }
    Stream.of(
            file.inherits().stream(), file.contains().stream(), Stream.ofNullable(file.location()))
        .flatMap(references -> references)
        .forEach(this::addReference);
    for (FileLayout.Declaration declaration : layout.declarations()) {
      if (declaration.role() != FileLayout.Role.ACTION) {
        addMember(declaration.name(), /* isDeclaration= */ true);
      }
    }
    layout.phrases().forEach(this::addPhrase);
    layout.code().forEach(this::addCode);
  }

  /** An object that is named by its file or its id has that for its {@code $name} too. */
  private void addReference(Reference reference) {
    Span span = reference.span();
    int dollar = outline.source.text(span).indexOf(reference.text());
    if (reference.text().matches("\\$\\w+") && dollar >= 0) {
      int start = span.start() + dollar;
      Span word = new Span(start + 1, start + reference.text().length());
      Identifier name = new Identifier(word, outline.source.text(word));
      outline.mentions.add(Mention.of(Kind.SYSTEM_NAME, name, object));
    } else {
      Identifier name = new Identifier(span, ObjectFile.key(ObjectFile.stem(reference.text())));
      addParaphrase(Mention.of(Kind.SYSTEM_NAME, name, object));
    }
  }

  private void addPhrase(Span phrase) {
    Matcher words = WORD.matcher(outline.source.text()).region(phrase.start(), phrase.end());
    while (words.find()) {
      Identifier word = new Identifier(new Span(words.start(), words.end()), words.group());
      addMember(word, /* isDeclaration= */ false);
    }
  }

  /** Adds a key or a word, if the object has a variable or a method for it. */
  private void addMember(Identifier word, boolean isDeclaration) {
    for (String key : FileLayout.memberNames(word.key())) {
      boolean isVariable = object.shape().find(key) != null;
      if (isVariable || object.kind().method(key) != null) {
        Kind kind = isVariable ? Kind.VARIABLE : Kind.METHOD;
        Identifier name = new Identifier(word.span(), key);
        addParaphrase(
            isDeclaration ? Mention.declaring(kind, name, object) : Mention.of(kind, name, object));
        return;
      }
    }
  }

  private void addParaphrase(Mention mention) {
    outline.mentions.add(mention);
    outline.paraphrases.add(mention);
  }

  /** Blanks stand for the text before the code, so that its spans are those of the file. */
  private void addCode(Span code) {
    SourceText alone = new SourceText("", " ".repeat(code.start()) + outline.source.text(code));
    Member.Routine tree = CoolCompiler.treeOf("", Parser.evaluation(new Diagnostics(alone)));
    outline.routines.add(new Region(object, code));
    outline.mentions.addAll(Mentions.in(analysis.vm(), object, tree, alone).all());
  }
}
