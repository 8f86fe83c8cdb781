// A comment is wrapped to the width of its source, which no popup shares.

/** A shorter line is taken to end where its author meant it to. */
const WRAPPED_LENGTH = 60;
/** A usage line, an example, an item of a list, indented text or a blank line. */
const STANDS_ALONE = /^(Usage:|[>\s-]|$)/;

/** Joins the lines of each paragraph. */
export function unwrap(comment) {
  const lines = comment.split("\n");
  const runsOn = (line, next = "") =>
    line.length >= WRAPPED_LENGTH && !STANDS_ALONE.test(line) && !STANDS_ALONE.test(next);
  return lines
    .map((line, i) => line.trimEnd() + (runsOn(line, lines[i + 1]) ? " " : "\n"))
    .join("")
    .trimEnd();
}
