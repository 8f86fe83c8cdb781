package permafrost.source;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import permafrost.lang.Diagnostics;
import permafrost.value.ObjId;
import permafrost.world.WorldObject;

/** A declaration from a programmer's own folder, which brings its merge base along. */
final class PushedObject extends CoolObject {
  private final FileView view;
  private final Fingerprints base;
  private final Mode policy;
  private Definition text = Definition.EMPTY;
  private Definition merged = Definition.EMPTY;
  private String nextFingerprints = "";
  private boolean hasConflicts;
  private boolean changesWorld = true;

  /**
   * @param bases those that the folder has under this header, of which some may be another object's
   * @param policy {@link Mode#MERGE}, {@link Mode#FORCE} or {@link Mode#RESET}
   */
  PushedObject(
      Installer installer,
      Diagnostics diagnostics,
      ObjectOutline outline,
      ObjId id,
      FileView view,
      List<SyncBase> bases,
      Mode policy) {
    super(installer, diagnostics, outline, id);
    this.view = view;
    this.policy = policy;
    this.base =
        new Fingerprints(
            bases.stream()
                .filter(each -> each.object().equals(id))
                .map(SyncBase::fingerprints)
                .collect(Collectors.joining()));
  }

  @Override
  public ObjId impliedOwner() {
    return view.owner;
  }

  @Override
  public DefinitionDraft read(Definition live) {
    var draft = new DefinitionDraft(installer, diagnostics(), view.owner, Definition.EMPTY);
    draft.readParents(parentNames());
    draft.read(tree().withClauses(List.of()));
    text =
        draft
            .definition()
            .with(PushClauses.read(tree(), view.owner, installer.names(), diagnostics()));
    installer.world.charge(view.ticksFor(text));
    WorldObject object = installer.world.find(id());
    if (object == null) {
      merged = text.placingVerbsNewTo(Definition.EMPTY);
      nextFingerprints = PushMerge.fingerprintsOf(text);
    } else {
      merge(draft, object, live);
    }
    return draft;
  }

  private void merge(DefinitionDraft draft, WorldObject object, Definition live) {
    int parts = live.parts().size() + text.parts().size();
    installer.world.charge(view.ticksFor(object) + (long) parts * base.mostVersions());
    warnOfIdleClauses(live);
    Definition ours = withStartingClausesOf(text, view.unsigned(live));
    Fingerprints since = policy.resets() ? asIfUnedited(ours) : base;
    var merge =
        new PushMerge(
            since, ours, text, policy.textWins(), field -> view.isPlayState(object, field));
    for (String key : merge.conflicts()) {
      Part inText = text.get(key);
      installer.report.add(
          Conflict.overPart(this, draft.span(this, inText), live.get(key), inText));
      hasConflicts = true;
    }
    changesWorld = hasConflicts || !merge.result().byKey().equals(ours.byKey());
    merged = withStartingClausesOf(live, merge.result()).placingVerbsNewTo(live);
    nextFingerprints = merge.nextFingerprints();
  }

  private void warnOfIdleClauses(Definition live) {
    for (Part part : text.parts()) {
      boolean isNew = PushClauses.isStarting(part) && !base.has(part.key(), part);
      if (isNew && !part.equals(live.get(part.key()))) {
        String message = "'with " + part.key() + "' counts only when an object is made";
        diagnostics().warning(header(), message, "change it in play");
      }
    }
  }

  private static Definition withStartingClausesOf(Definition giver, Definition rest) {
    return rest.filtered(part -> !PushClauses.isStarting(part))
        .with(giver.filtered(PushClauses::isStarting).parts());
  }

  /** The base of a reset. Variables that the file lacks stay, as a pull leaves some out. */
  private Fingerprints asIfUnedited(Definition live) {
    Definition known =
        live.filtered(part -> !(part instanceof Part.Field) || text.get(part.key()) != null);
    return new Fingerprints(PushMerge.fingerprintsOf(known));
  }

  @Override
  public Definition merged() {
    return merged;
  }

  /** The folder remembers, and not the server. */
  @Override
  public void remember(Definition given, Set<String> conflicts) {}

  /** What the declaration says, once it has been read. */
  Definition text() {
    return text;
  }

  boolean hasConflicts() {
    return hasConflicts;
  }

  /** Whether the declaration has an edit that the world lacked when it was read. */
  boolean hasUnpushedEdits() {
    return changesWorld || diagnostics().hasErrors();
  }

  SyncBase nextBase() {
    return view.baseOf(SyncBase.keyOf(outline.name()), id(), text, nextFingerprints);
  }
}
