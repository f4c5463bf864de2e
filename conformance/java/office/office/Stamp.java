package office;

import org.flowable.common.engine.api.delegate.Expression;
import org.flowable.engine.delegate.DelegateExecution;
import org.flowable.engine.delegate.JavaDelegate;

/** A class that the engine makes, and whose fields it injects. */
public class Stamp implements JavaDelegate {
  private Expression office;
  private Expression amount;

  @Override
  public void execute(DelegateExecution execution) {
    execution.setVariable(
        "stamp", office.getValue(execution) + "/" + execution.getCurrentActivityId());
    execution.setVariable("amount", amount.getValue(execution));
  }
}
