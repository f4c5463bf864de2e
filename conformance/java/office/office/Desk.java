package office;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.flowable.engine.IdentityService;
import org.flowable.engine.RuntimeService;
import org.flowable.engine.TaskService;
import org.flowable.engine.runtime.ProcessInstance;
import org.flowable.task.api.Task;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** What the application's controllers call. */
@Service
public class Desk {
  /** The application's own idea of a tenant. */
  static final ThreadLocal<String> BRANCH = new ThreadLocal<>();

  @Autowired private RuntimeService runtime;
  @Autowired private TaskService tasks;
  @Autowired private IdentityService identity;
  @Autowired private Ledger ledger;

  @Transactional
  public ProcessInstance submit(String employee, String key, long amount) {
    identity.setAuthenticatedUserId(employee);
    BRANCH.set("北京");
    try {
      ledger.write(key, "submitted");
      Map<String, Object> variables = new HashMap<>();
      variables.put("claim", new Claim(amount));
      return runtime.startProcessInstanceByKey("expense", key, variables);
    } finally {
      signOut();
    }
  }

  @Transactional
  public void answer(String user, String key, String verdict) {
    identity.setAuthenticatedUserId(user);
    BRANCH.set("上海");
    try {
      ledger.lock(key);
      ledger.write(key, user + " says " + verdict);
      Task task =
          tasks.createTaskQuery().processInstanceBusinessKey(key).taskAssignee(user).singleResult();
      tasks.addComment(task.getId(), task.getProcessInstanceId(), "意见: " + verdict);
      tasks.complete(task.getId(), Collections.<String, Object>singletonMap("verdict", verdict));
    } finally {
      signOut();
    }
  }

  private void signOut() {
    identity.setAuthenticatedUserId(null);
    BRANCH.remove();
  }
}
