package permafrost.vm;

/** The parts of the line that started a task, as {@code argstr} and its kin give them. */
public record Command(String verb, String argstr, String dobj, String prep, String iobj) {
  public static final Command NONE = new Command("", "", "", "", "");
}
