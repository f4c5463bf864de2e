package agendum.spring;

import agendum.bridge.Bridge;
import agendum.bridge.Json;
import agendum.bridge.Vendor;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.context.ApplicationContext;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Binds the event listeners that the application's configurers give to Flowable or Activiti. They
 * are run on a configuration from which no engine is ever built.
 */
final class ConfiguredListeners implements BridgeCustomizer {
  private static final List<String> TAKEN = Arrays.asList("eventListeners", "typedEventListeners");

  private final Vendor vendor;
  private final ApplicationContext context;

  ConfiguredListeners(Vendor vendor, ApplicationContext context) {
    this.vendor = vendor;
    this.context = context;
  }

  @Override
  public void customize(Bridge.Builder bridge) {
    Optional<Class<?>> general = configurerType("EngineConfigurationConfigurer");
    Optional<Class<?>> type =
        general.isPresent() ? general : configurerType("ProcessEngineConfigurationConfigurer");
    if (!type.isPresent() || context.getBeanNamesForType(type.get()).length == 0) {
      return;
    }
    Class<?> settings = vendor.type("spring.SpringProcessEngineConfiguration");
    ResolvableType wanted =
        general.isPresent()
            ? ResolvableType.forClassWithGenerics(type.get(), settings)
            : ResolvableType.forClass(type.get());
    Object configuration = BeanUtils.instantiateClass(settings);
    for (String name : context.getBeanNamesForType(wanted)) {
      ReflectionUtils.invokeMethod(
          ClassUtils.getMethod(type.get(), "configure", (Class<?>[]) null),
          context.getBean(name),
          configuration);
    }
    DirectFieldAccessor fields = new DirectFieldAccessor(configuration);
    Json.list(fields.getPropertyValue("eventListeners")).forEach(bridge::eventListener);
    Json.map(fields.getPropertyValue("typedEventListeners"))
        .forEach(
            (types, listeners) ->
                Json.list(listeners)
                    .forEach(it -> bridge.eventListener(it, types.trim().split("\\s*,\\s*"))));
    warnOfTheRest(configuration, BeanUtils.instantiateClass(settings));
  }

  private Optional<Class<?>> configurerType(String name) {
    return vendor.find("spring.boot." + name);
  }

  private static void warnOfTheRest(Object configured, Object fresh) {
    TreeSet<String> changed = new TreeSet<>();
    ReflectionUtils.doWithFields(
        configured.getClass(),
        field -> {
          ReflectionUtils.makeAccessible(field);
          Object usual = field.get(fresh);
          boolean isComparable =
              usual == null || usual instanceof Comparable || usual instanceof List;
          if (isComparable && !Objects.equals(usual, field.get(configured))) {
            changed.add(field.getName());
          }
        });
    changed.removeAll(TAKEN);
    if (!changed.isEmpty()) {
      LogFactory.getLog(ConfiguredListeners.class)
          .warn("These settings of the embedded engine have no effect on Agendum: " + changed);
    }
  }
}
