package permafrost.http;

import static permafrost.value.ErrorCode.E_RANGE;

import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Suspension;
import permafrost.world.Role;
import permafrost.world.WorldObject;

/** Built-ins that send requests to web servers, and route requests to objects. */
public final class HttpBuiltins {
  private HttpBuiltins() {}

  @Builtin(
      doc =
          """
          Commits the slice, sends a request to a web server, and waits. `request` has a "url", and
          may have a "method", a map of "headers", a "body" (a list or map goes as JSON) and a
          "timeout" in seconds. Returns a map of "status", "headers" and "body". For wizards and
          those whom they allow, and only to hosts that the admin has listed. See `help web`.
          > http_request(["url" => "https://unlisted.example/"]) raises E_PERM
          """)
  public static Suspension httpRequest(Frame frame, Outbound outbound, CoolMap request) {
    frame.slice().charge(Ticks.HTTP_REQUEST + Values.size(request));
    return outbound.request(frame, request);
  }

  @Builtin(
      doc =
          """
          Lets code with the authority of `who` call `http_request`, and use just the secrets whose
          names are in the list `secrets`. For wizards.
          """)
  public static void httpAllow(Frame frame, Callers callers, WorldObject who) {
    httpAllow(frame, callers, who, CoolList.EMPTY);
  }

  @Builtin
  public static void httpAllow(Frame frame, Callers callers, WorldObject who, CoolList secrets) {
    frame.requireWizard();
    if (who.role() == Role.NONE) {
      throw new CoolError(E_RANGE, "http_allow: no code has the authority of " + who);
    }
    for (Object name : secrets) {
      if (!Strings.is(name) || !Secret.NAME.matcher(name.toString()).matches()) {
        throw new CoolError(E_RANGE, "http_allow: a secret's name has letters, digits, - and _");
      }
    }
    callers.allow(who, secrets);
  }

  @Builtin(doc = "Takes back `http_allow`, and returns whether `who` was allowed. For wizards.")
  public static boolean httpForbid(Frame frame, Callers callers, ObjId who) {
    frame.requireWizard();
    return callers.forbid(who);
  }

  @Builtin(
      doc =
          """
          Returns a map from each authority that `http_allow` has allowed to the names of its
          secrets. For wizards.
          > http_callers() => []
          """)
  public static CoolMap httpCallers(Frame frame, Callers callers) {
    frame.requireWizard();
    return callers.all();
  }

  @Builtin(
      doc =
          """
          Sends requests for /site/`name` to the method `on_http` of `object`. In `check`, "secret"
          names one that a request must carry, or "signature" one that it must be signed with, and
          "header" says where. For wizards.
          > add_route("status", this) raises E_METHODNF
          """)
  public static void addRoute(Frame frame, Routes routes, String name, WorldObject object) {
    addRoute(frame, routes, name, object, CoolMap.EMPTY);
  }

  @Builtin
  public static void addRoute(
      Frame frame, Routes routes, String name, WorldObject object, CoolMap check) {
    frame.requireWizard();
    routes.put(name, object, check);
  }

  @Builtin(
      doc =
          """
          Removes a route, and returns whether there was one. For wizards.
          > rm_route("status") => 0
          """)
  public static boolean rmRoute(Frame frame, Routes routes, String name) {
    frame.requireWizard();
    return routes.remove(name);
  }

  @Builtin(
      doc =
          """
          Returns a map from each route's name to a map of its "object" and its check. For wizards.
          > routes() => []
          """)
  public static CoolMap routes(Frame frame, Routes routes) {
    frame.requireWizard();
    return routes.all();
  }
}
