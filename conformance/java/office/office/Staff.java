package office;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.springframework.stereotype.Component;

/** A bean for assignees, collections, conditions and timers. */
@Component
public class Staff {
  public String managerOf(String employee) {
    return employee.equals("mei") ? "chen" : "omar";
  }

  public List<String> accountants() {
    return new ArrayList<>(Arrays.asList("ana", "bo"));
  }

  public long limit() {
    return 1000;
  }

  public long limit(String manager) {
    return manager.equals("chen") ? 5000 : limit();
  }

  public int hoursToAnswer() {
    return 48;
  }
}
