package agendum.spring;

import agendum.bridge.Bridge;
import agendum.bridge.ByName;
import agendum.bridge.Vendor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.BeanUtils;
import org.springframework.context.ApplicationContext;
import org.springframework.context.event.EventListener;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Publishes tasks and executions as Spring events, as Camunda's starter does. Each costs a call
 * from the server, so only those are published for which some bean has an {@code @EventListener}.
 */
final class PublishedEvents implements BridgeCustomizer {
  private final Vendor vendor;
  private final ApplicationContext context;

  PublishedEvents(Vendor vendor, ApplicationContext context) {
    this.vendor = vendor;
    this.context = context;
  }

  @Override
  public void customize(Bridge.Builder bridge) {
    List<Class<?>> heard = heard();
    for (Object listener : publishers("Task", heard)) {
      bridge.taskListener("all", listener);
    }
    for (Object listener : publishers("Execution", heard)) {
      bridge.executionListener("all", listener);
    }
    String[] plugins = context.getBeanNamesForType(vendor.type("impl.cfg.ProcessEnginePlugin"));
    if (plugins.length > 0) {
      LogFactory.getLog(PublishedEvents.class)
          .warn("These engine plug-ins have no effect on Agendum: " + Arrays.toString(plugins));
    }
  }

  /** For the live object, and for the starter's immutable copy of it. */
  private List<Object> publishers(String subject, List<Class<?>> heard) {
    Class<?> live = vendor.type("delegate.Delegate" + subject);
    List<UnaryOperator<Object>> events = new ArrayList<>();
    if (heard.contains(live)) {
      events.add(UnaryOperator.identity());
    }
    vendor
        .find("spring.boot.starter.event." + subject + "Event")
        .filter(heard::contains)
        .map(copy -> ClassUtils.getConstructorIfAvailable(copy, live))
        .ifPresent(copy -> events.add(it -> BeanUtils.instantiateClass(copy, it)));
    List<Object> listeners = new ArrayList<>();
    Class<?> listener = vendor.type("delegate." + subject + "Listener");
    events.forEach(event -> listeners.add(ByName.proxy(new Publisher(event), listener)));
    return listeners;
  }

  private List<Class<?>> heard() {
    List<Class<?>> types = new ArrayList<>();
    for (String name : context.getBeanDefinitionNames()) {
      Class<?> bean = context.getType(name);
      if (bean != null && !bean.getName().startsWith("org.springframework.")) {
        ReflectionUtils.doWithMethods(bean, method -> types.addAll(heardBy(method)));
      }
    }
    return types;
  }

  private static List<Class<?>> heardBy(Method method) {
    EventListener listener =
        AnnotatedElementUtils.findMergedAnnotation(method, EventListener.class);
    if (listener == null) {
      return Arrays.asList();
    }
    return Arrays.asList(
        listener.classes().length > 0 ? listener.classes() : method.getParameterTypes());
  }

  private final class Publisher {
    private final UnaryOperator<Object> event;

    Publisher(UnaryOperator<Object> event) {
      this.event = event;
    }

    public void notify(Object subject) {
      context.publishEvent(event.apply(subject));
    }
  }
}
