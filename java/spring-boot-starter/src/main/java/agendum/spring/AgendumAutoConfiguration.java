package agendum.spring;

import agendum.bridge.Bridge;
import agendum.bridge.Vendor;
import agendum.services.Approvals;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** With {@code agendum.url}, an Agendum server takes the place of the embedded engine. */
@Configuration
@ConditionalOnProperty("agendum.url")
@Import(ServiceBeans.class)
public class AgendumAutoConfiguration {
  @Bean
  public EngineFactoryBean processEngine(ApplicationContext context) throws IOException {
    Binder settings = Binder.get(context.getEnvironment());
    EngineFactoryBean engine = new EngineFactoryBean();
    settings.bind("agendum.url", String.class).ifBound(engine::setUrl);
    settings.bind("agendum.token", String.class).ifBound(engine::setToken);
    settings.bind("agendum.username", String.class).ifBound(engine::setUsername);
    settings.bind("agendum.password", String.class).ifBound(engine::setPassword);

    List<String> packages =
        new ArrayList<>(ProcessFiles.listed(settings, "agendum.variable-packages"));
    if (AutoConfigurationPackages.has(context)) {
      packages.addAll(AutoConfigurationPackages.get(context));
    }
    engine.setVariablePackages(packages.toArray(new String[0]));

    ProcessFiles files = new ProcessFiles(Vendor.detect(context.getClassLoader()).kind(), settings);
    engine.setDeploymentName(files.deploymentName());
    engine.setDeploymentResources(files.find(context));
    return engine;
  }

  @Bean(destroyMethod = "")
  public Bridge agendumBridge(EngineFactoryBean engine) {
    return engine.getBridge();
  }

  @Bean
  public Approvals agendumApprovals(Bridge bridge) {
    return new Approvals(bridge);
  }

  @Bean
  public BridgeCustomizer agendumSettings(Environment environment) {
    Binder settings = Binder.get(environment);
    return bridge -> {
      settings.bind("spring.application.name", String.class).ifBound(bridge::name);
      settings.bind("agendum.call-timeout", Duration.class).ifBound(bridge::callTimeout);
      settings.bind("agendum.connect-timeout", Duration.class).ifBound(bridge::connectTimeout);
    };
  }

  @Bean
  public BridgeCustomizer agendumConfiguredListeners(ApplicationContext context) {
    Vendor vendor = Vendor.detect(context.getClassLoader());
    return vendor.kind() == Vendor.Kind.CAMUNDA
        ? new PublishedEvents(vendor, context)
        : new ConfiguredListeners(vendor, context);
  }
}
