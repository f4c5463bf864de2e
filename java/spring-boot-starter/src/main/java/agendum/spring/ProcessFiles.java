package agendum.spring;

import agendum.bridge.Vendor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.ResourcePatternResolver;

/** The files that the vendor's starter would deploy, by its own settings, and their policies. */
final class ProcessFiles {
  private final Vendor.Kind vendor;
  private final Binder settings;
  private final String prefix;

  ProcessFiles(Vendor.Kind vendor, Binder settings) {
    this.vendor = vendor;
    this.settings = settings;
    prefix = vendor == Vendor.Kind.FLOWABLE ? "flowable." : "spring.activiti.";
  }

  static List<String> listed(Binder settings, String name, String... otherwise) {
    return settings.bind(name, Bindable.listOf(String.class)).orElse(Arrays.asList(otherwise));
  }

  String deploymentName() {
    String usual =
        vendor == Vendor.Kind.FLOWABLE ? "SpringBootAutoDeployment" : "SpringAutoDeployment";
    return settings.bind(prefix + "deployment-name", String.class).orElse(usual);
  }

  Resource[] find(ResourcePatternResolver resolver) throws IOException {
    List<Resource> found = new ArrayList<>();
    for (String pattern : patterns()) {
      for (Resource file : resolver.getResources(pattern)) {
        found.add(file);
        String policy = String.valueOf(file.getFilename()).replaceAll("\\.bpmn(20\\.xml)?$", "");
        found.add(file.createRelative(policy + ".policy.yaml"));
        found.add(file.createRelative(policy + ".policy.yml"));
      }
    }
    return found.stream().filter(Resource::exists).distinct().toArray(Resource[]::new);
  }

  private List<String> patterns() {
    boolean isCamunda = vendor == Vendor.Kind.CAMUNDA;
    String enabled =
        isCamunda ? "camunda.bpm.auto-deployment-enabled" : prefix + "check-process-definitions";
    if (!settings.bind(enabled, Boolean.class).orElse(true)) {
      return Arrays.asList();
    }
    if (isCamunda) {
      String name = "camunda.bpm.deployment-resource-pattern";
      return listed(settings, name, "classpath*:**/*.bpmn", "classpath*:**/*.bpmn20.xml");
    }
    String folder =
        settings
            .bind(prefix + "process-definition-location-prefix", String.class)
            .orElse("classpath*:/processes/");
    return listed(
            settings, prefix + "process-definition-location-suffixes", "**.bpmn20.xml", "**.bpmn")
        .stream()
        .map(suffix -> folder + suffix)
        .collect(Collectors.toList());
  }
}
