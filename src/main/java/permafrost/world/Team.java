package permafrost.world;

import java.util.List;
import java.util.stream.Stream;
import permafrost.value.ObjId;

/**
 * An owner who is no player: an object that owns itself, and that its members control.
 *
 * @param members players and other teams, in the order in which they joined
 * @param leads the members who may add and remove others
 */
public record Team(WorldObject object, String name, List<ObjId> members, List<ObjId> leads) {
  public Team {
    members = members.stream().distinct().toList();
    leads = leads.stream().distinct().filter(members::contains).toList();
  }

  public Team withName(String newName) {
    return new Team(object, newName, members, leads);
  }

  /** Whoever is no longer a member is no longer a lead. */
  public Team withMembers(List<ObjId> newMembers) {
    return new Team(object, name, newMembers, leads);
  }

  /** Each lead becomes a member too. */
  public Team withLeads(List<ObjId> newLeads) {
    return new Team(object, name, joined(members, newLeads), newLeads);
  }

  public Team withMember(ObjId member) {
    return withMembers(joined(members, List.of(member)));
  }

  public Team withoutMember(ObjId member) {
    return withMembers(without(members, member));
  }

  public Team withLead(ObjId member, boolean isLead) {
    return withLeads(isLead ? joined(leads, List.of(member)) : without(leads, member));
  }

  private static List<ObjId> joined(List<ObjId> first, List<ObjId> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private static List<ObjId> without(List<ObjId> all, ObjId one) {
    return all.stream().filter(each -> !each.equals(one)).toList();
  }
}
