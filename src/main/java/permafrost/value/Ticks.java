package permafrost.value;

/**
 * The price list of world code. A tick stands for some 10 ns of work, or for a few bytes of memory
 * that stay in use, and each slice of a task has a budget of them. Prices are fixed rather than
 * measured as code runs, so that a command succeeds or fails alike on every machine. Only a slice
 * that takes far more time or memory than it has paid for is charged by measure.
 *
 * <p>A name that ends in {@code PER_TICK} says how many things one tick buys. Any other is the
 * price of one thing, and its comment says what takes the time.
 */
public final class Ticks {
  // Strings, lists and maps.
  public static final int CHARACTERS_PER_TICK = 8; // Read, compared or made.
  public static final int ELEMENTS_PER_TICK = 4; // Copied or compared.
  public static final int COPY_PATH = 2; // A change copies one path of a trie.
  public static final int CHANGE_ELEMENT = 4; // The same, with a built-in's checks.
  public static final int MEASURE = 24; // Finding a size and depth anew reads a path.
  public static final int SMALL_VALUE = 4; // The memory of a short list or a character.
  public static final int NEW_STRING = 3; // Some 48 bytes, before its characters.
  public static final int NEW_KEY = 8; // A map keeps some 130 bytes for it.
  public static final int INTERPOLATE_ELEMENT = 3; // Printing one into a $"..." string.
  public static final int PRINT_ELEMENT = 6; // Its literal may take 24 characters.
  public static final int START_JSON = 20; // Setting up a writer.
  public static final int DESCRIPTION_FIELD = 8; // A key in a map that a built-in gives.
  public static final int STYLE_CHARACTER = 4; // Parsing a style such as "bold red".
  public static final int FIND_GRAPHEME = 6; // Unicode's rules, for a character past Latin.
  public static final int URL_CHARACTER = 4; // It may become nine.
  public static final int SPECIAL_CASING = 100; // Java's slow path for a letter like ß.

  // Numbers, dates and regular expressions.
  public static final int POWER = 4; // It multiplies in a loop.
  public static final int ROUND_DECIMALS = 100; // It goes through a BigDecimal.
  public static final int DATE = 100; // Applying the rules of a time zone.
  public static final int DATE_PATTERN_CHARACTER = 20; // Each may be a field to print.
  public static final int DATE_READING_CHARACTER = 300; // Reading compiles a regex.
  public static final int REGEX_CHARACTER = 50; // Parsing a pattern.
  public static final int REGEX_UNICODE_CLASS = 5_000; // Copying its table of ranges.
  public static final int REGEX_SEARCH = 20; // Setting up the matcher.

  // Compiling and running code.
  public static final int PARSE_TEXT = 1_000; // Setting up a lexer and a parser.
  public static final int PARSE_CHARACTER = 25; // Lexing, parsing and building the tree.
  public static final int SUGGESTION_CHARACTER = 2; // Of each name that a slip is compared with.
  public static final int COMPILE_ROUTINE = 4_000; // Defining a JVM class.
  public static final int COMPILE_CHARACTER = 12; // Parsing and lowering stored source.
  public static final int OPERATIONS_PER_TICK = 12; // Each takes about a nanosecond.
  public static final int SLOW_OPERATIONS_PER_TICK = 3; // In a routine too big for the JIT.
  public static final int LOOK_UP_METHOD = 3; // By name, with no call site's cache.
  public static final int NATIVE_CALL = 5; // Finding and calling its Java body.
  public static final int ISOLATED_CALL = 8; // A savepoint and a budget of its own.

  // Errors. The JVM is slow to throw, and slower to fill in a stack trace.
  public static final int CATCH = 100; // Catching or ignoring an error.
  public static final int UNWIND_FRAME = 50; // Each frame that an error leaves.
  public static final int OVERFLOW = 2_000; // Java's exception has a stack trace.
  public static final int NATIVE_EXCEPTION = 1_000; // So has that of a Java body.

  // Tasks.
  public static final int WAIT = 50; // Unwinding the stack to save it.
  public static final int SAVED_VALUES_PER_TICK = 2; // In the frames of a waiting task.
  public static final int STORE_TASK = 100; // Writing its row, or one frame of it.
  public static final int LIST_TASKS = 30; // Setting up the search.
  public static final int BACKGROUND_SLICE = 200; // Waking a task, besides its code.
  public static final int TURN_OBJECT = 2; // Seeing whether it acts in a turn.
  public static final int TURN_SLICE = 50; // Starting its slice, if it does.

  // Links to other worlds.
  public static final int LINK_MESSAGE = 300; // Its row, its mark, and setting up JSON.
  public static final int LINK_BYTES_PER_TICK = 2; // Of a value's footprint, written as JSON.
  public static final int LINK_CHARACTER = 2; // Of a packet that is read, or of a message.

  // Objects.
  public static final int OBJECT = 12; // The memory of one, or the work of destroying it.
  public static final int MOVE = 30; // It writes the object and two lists of contents.
  public static final int CHANGE_PARENTS = 100; // The object's ancestry is built anew.
  public static final int CHANGE_SHAPE = 20; // Adding or removing a variable.
  public static final int EDIT_MEMBERS = 500; // An edit is recorded in the history.
  public static final int COMPARE_MEMBER = 40; // It compares each with the one before.
  public static final int READ_VARIABLE = 2; // By name, with no site's cache.
  public static final int TEAM_MEMBER = 4; // Each, in a walk over teams.
  public static final int CHANGE_TEAM = 200; // Its row is written and indexed anew.
  public static final int CHANGED_TEAM_MEMBER = 30; // Each, in that row.
  public static final int AUDIT_LINE = 100; // It is held until the sync.
  public static final int START_LISTING = 10; // Setting up a search, and the list for its results.
  public static final int TEST_OBJECT = 2; // Each, in a search of the whole world.
  public static final int LIST_VERB = 4; // Making the list that describes it.
  public static final int RANK_OBJECTS = 20_000; // Sorting the profile of ticks.
  public static final int RANK_METHODS = 100_000; // Sorting the profile of methods.
  public static final int SWITCH_PROFILE = 100_000; // Every call site must look up its code again.
  public static final int PROFILE_CALL = 3; // Counting one call in it.
  public static final int INSPECT_FRAME = 100; // Unwinding a frame for callers(), and resuming it.
  public static final int LIST_FAULT = 20; // Finding and sorting one.

  // Commands and output.
  public static final int PERFORM_COMMAND = 200; // Parsing it and starting its search.
  public static final int OFFER_COMMAND = 20; // Starting a slice for one object.
  public static final int CALL_VERB = 50; // Parsing its line.
  public static final int VERB_NAMES_PER_TICK = 2; // Matched against a typed word.
  public static final int OUTPUT_LINE = 10; // It is held until the commit.
  public static final int CONNECTION_EFFECT = 20; // So is a change to a connection.
  public static final int LOG_LINE = 1_000; // It is formatted and written to disk.
  public static final int HTTP_REQUEST = 2_000; // Parsing its URL and checking its headers.
  public static final int SERVER_STATISTICS = 500; // Gathering the figures.
  public static final int BUILTIN_HELP = 200; // Reading its annotations.
  public static final int IMPERSONATION_CHECK = 500; // Comparing a line with players' names.
  public static final int IMPERSONATION_CHARACTER = 10; // Normalising that line.

  // Source, its history, and YAML.
  public static final int ENTER_ROUTINE = 5_000; // Its class, made at its first call.
  public static final int EVALUATE = 15_000; // Its class is sure to be made, and at once.
  public static final int DEFINITION_PART = 20; // Each member or variable of an object.
  public static final int LISTING_NAME = 4; // Each $name that a listing might use.
  public static final int SURVEY_OBJECT = 4; // Seeing whether it has code or a shape of its own.
  public static final int SURVEY_LOOKUP = 20; // Asking an object what answers a name.
  public static final int SEARCH_RESULT = 60; // Making the map that describes a line of code.
  public static final int SYNC_OBJECT = 1_000; // Reading one declaration of a pull or a push.
  public static final int SYNC_PART = 200; // Its fingerprints, for each member or variable.
  public static final int SYNC_CHARACTER = 1; // Hashing it, or skimming it.
  public static final int CHECK_CHARACTER = 10; // Of pushed code, which another thread has parsed.
  public static final int IMPORT_FILE = 500; // Opening it.
  public static final int HISTORY_ENTRY = 50; // Writing its row.
  public static final int HISTORY_ROW_SHOWN = 60; // Making the map that describes it.
  public static final int HISTORY_ROW_SEARCHED = 4; // Testing it.
  public static final int YAML_TEXT = 2_000; // Setting up a parser and an installer.
  public static final int YAML_CHARACTER = 15; // Parsing and translating it.
  public static final int YAML_KNOWN_OBJECT = 100; // Each that earlier YAML has made.
  public static final int YAML_NEIGHBOUR = 50; // Seeing whether a noun means it.
  public static final int YAML_INHERITED_MEMBER = 10; // Collecting its name.
  public static final int PHRASE_WORD = 500; // Each look at one; there may be many.

  private Ticks() {}
}
