package office.chapters;

import static office.Transcript.say;

import org.flowable.idm.api.Group;
import org.flowable.idm.api.User;

/** IdentityService. */
public class People extends Chapter {
  @Override
  public void run() {
    for (String id : "mei chen ana bo lin gone".split(" ")) {
      User user = identity.newUser(id);
      user.setFirstName(id.toUpperCase());
      user.setLastName("王");
      identity.saveUser(user);
    }
    Group group = identity.newGroup("auditors");
    group.setName("合规");
    group.setType("assignment");
    identity.saveGroup(group);
    identity.createMembership("lin", "auditors");
    identity.createMembership("bo", "auditors");
    identity.deleteMembership("bo", "auditors");
    identity.deleteUser("gone");
    identity.deleteUser("never");
    User mei = identity.createUserQuery().userId("mei").singleResult();
    mei.setEmail("mei@example.com");
    identity.saveUser(mei);

    say(
        "users",
        each(identity.createUserQuery().orderByUserId().desc().listPage(1, 3), User::getId));
    say(
        "by mail",
        identity.createUserQuery().userEmailLike("%@example.com").singleResult().getFirstName());
    say("auditors", each(identity.createUserQuery().memberOfGroup("auditors").list(), User::getId));
    say("groups", each(identity.createGroupQuery().groupMember("lin").list(), Group::getName));
  }
}
