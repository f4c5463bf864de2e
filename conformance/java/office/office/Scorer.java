package office;

import org.flowable.engine.delegate.DelegateExecution;

/** A Groovy script makes one, and hands it the execution. */
public class Scorer {
  public void score(DelegateExecution execution) {
    execution.setVariable("risk", ((Claim) execution.getVariable("claim")).exceeds(3000) ? 7 : 1);
  }
}
