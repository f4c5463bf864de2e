package office;

import org.flowable.engine.delegate.BpmnError;
import org.flowable.engine.delegate.DelegateExecution;
import org.flowable.engine.delegate.JavaDelegate;
import org.springframework.stereotype.Component;

/** Changes an object in place, and never sets it again. */
@Component
public class Pricing implements JavaDelegate {
  @Override
  public void execute(DelegateExecution execution) {
    Claim claim = (Claim) execution.getVariable("claim");
    if (claim.getTotal() <= 0) {
      throw new BpmnError("EMPTY");
    }
    claim.add("handling", 25);
  }
}
