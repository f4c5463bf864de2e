package agendum.spring;

import org.springframework.boot.autoconfigure.AutoConfigurationImportFilter;
import org.springframework.boot.autoconfigure.AutoConfigurationMetadata;
import org.springframework.context.EnvironmentAware;
import org.springframework.core.env.Environment;

/** Switches the vendor's own auto-configuration off while {@code agendum.url} is set. */
public class EmbeddedEngineFilter implements AutoConfigurationImportFilter, EnvironmentAware {
  private static final String VENDORS =
      "org\\.(flowable|activiti|camunda\\.bpm)\\.spring\\.boot\\..*";

  private boolean isReplaced;

  @Override
  public void setEnvironment(Environment environment) {
    isReplaced = !environment.getProperty("agendum.url", "false").equalsIgnoreCase("false");
  }

  @Override
  public boolean[] match(String[] classes, AutoConfigurationMetadata metadata) {
    boolean[] kept = new boolean[classes.length];
    for (int at = 0; at < classes.length; at++) {
      kept[at] = !isReplaced || classes[at] == null || !classes[at].matches(VENDORS);
    }
    return kept;
  }
}
