package agendum.services;

import agendum.bridge.Json;
import java.util.List;

/** {@code IdentityService}, over the built-in directory. */
final class IdentityCalls {
  private static final Listing USERS =
      new Listing(Shapes.USER, "/identity/users")
          .required("userId=id userIds=ids userIdIn=ids memberOfGroup")
          .required("userFirstName=firstName userFirstNameLike=firstNameLike")
          .required("userLastName=lastName userLastNameLike=lastNameLike")
          .required("userDisplayName=displayName userDisplayNameLike=displayNameLike")
          .required("userEmail=email userEmailLike=emailLike")
          .orders("UserId=id UserFirstName=firstName UserLastName=lastName UserEmail=email");

  private static final Listing GROUPS =
      new Listing(Shapes.GROUP, "/identity/groups")
          .required("groupId=id groupIds=ids groupIdIn=ids groupMember=member")
          .required("groupName=name groupNameLike=nameLike groupType=type")
          .orders("GroupId=id GroupName=name GroupType=type");

  private final Client client;

  /** Camunda's applications keep the user's groups beside the user. */
  private final ThreadLocal<List<String>> groups = new ThreadLocal<>();

  IdentityCalls(Client client) {
    this.client = client;
  }

  public void setAuthenticatedUserId(String user) {
    setAuthentication(user, null);
  }

  public void setAuthentication(String user, List<String> ownGroups) {
    client.bridge.setUser(user);
    groups.set(ownGroups);
  }

  /** Camunda would hide other tenants' records from here on, and that must not fail in silence. */
  public void setAuthentication(String user, List<String> ownGroups, List<String> tenants) {
    if (tenants != null && !tenants.isEmpty()) {
      throw new UnsupportedOperationException(
          "Agendum does not support IdentityService.setAuthentication with tenants");
    }
    setAuthentication(user, ownGroups);
  }

  public void clearAuthentication() {
    setAuthenticatedUserId(null);
  }

  public Object getCurrentAuthentication() {
    String user = client.bridge.user();
    Class<?> type = client.vendor.type("impl.identity.Authentication");
    return user == null ? null : Reflection.make(type, user, groups.get());
  }

  public boolean isReadOnly() {
    return false;
  }

  public Object createUserQuery() {
    return client.query(USERS);
  }

  public Object createGroupQuery() {
    return client.query(GROUPS);
  }

  public Object newUser(String id) {
    return blank(Shapes.USER, "firstName lastName displayName email", id);
  }

  public Object newGroup(String id) {
    return blank(Shapes.GROUP, "name type", id);
  }

  public void saveUser(Object user) {
    save("/identity/users", Row.of(user));
  }

  public void updateUserPassword(Object user) {
    saveUser(user);
  }

  public void saveGroup(Object group) {
    save("/identity/groups", Row.of(group));
  }

  public void deleteUser(String id) {
    client.sendIfThere("DELETE", client.flowable("/identity/users/{}", id));
  }

  public void deleteGroup(String id) {
    client.sendIfThere("DELETE", client.flowable("/identity/groups/{}", id));
  }

  public void createMembership(String user, String group) {
    client.post(client.flowable("/identity/groups/{}/members", group), "userId", user);
  }

  public void deleteMembership(String user, String group) {
    client.sendIfThere("DELETE", client.flowable("/identity/groups/{}/members/{}", group, user));
  }

  private Object blank(Shape shape, String properties, String id) {
    Row row = Row.blank(client, shape, properties);
    row.fields.put("id", id);
    row.changes.put("id", id);
    return row.proxy();
  }

  private void save(String path, Row row) {
    Object stored =
        row.isNew
            ? client.send("POST", client.flowable(path), row.changes)
            : client.send("PUT", client.flowable(path + "/{}", row.text("id")), row.changes);
    row.saved(Json.map(stored));
  }
}
