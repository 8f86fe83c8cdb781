package permafrost.source.yaml;

import java.util.List;
import java.util.Objects;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.Strings;

/**
 * What is kept of the YAML that an object came from.
 *
 * @param path where an export puts it; the first folder is its {@link Realm}'s
 * @param file where it was read from, or empty
 * @param stamp the fingerprints of its translation, as the base of the next merge
 * @param filled the {@code contains} entries that have been put in it, which happens only once
 */
record Origin(
    String path,
    String file,
    String id,
    String name,
    String text,
    String stamp,
    List<String> filled) {

  static Origin of(CoolMap row) {
    CoolList filled = (CoolList) Objects.requireNonNull(row.get("filled"));
    return new Origin(
        field(row, "path"),
        field(row, "file"),
        field(row, "id"),
        field(row, "name"),
        field(row, "text"),
        field(row, "stamp"),
        filled.asList().stream().map(Object::toString).toList());
  }

  private static String field(CoolMap row, String name) {
    return String.valueOf(row.get(name));
  }

  CoolMap toRow() {
    return CoolMap.EMPTY
        .with("path", Strings.of(path))
        .with("file", Strings.of(file))
        .with("id", Strings.of(id))
        .with("name", Strings.of(name))
        .with("text", Strings.of(text))
        .with("stamp", Strings.of(stamp))
        .with("filled", CoolList.copyOf(filled.stream().map(Strings::of).toList()));
  }
}
