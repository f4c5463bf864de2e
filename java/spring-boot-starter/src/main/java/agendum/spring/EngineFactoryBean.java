package agendum.spring;

import agendum.bridge.Beans;
import agendum.bridge.Bridge;
import agendum.bridge.Vendor;
import agendum.services.Services;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationContextAware;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.io.ContextResource;
import org.springframework.core.io.Resource;
import org.springframework.util.FileCopyUtils;

/**
 * Stands in for the vendor's {@code ProcessEngineFactoryBean}. Once the context has made its beans,
 * it offers them to the server and deploys the process files.
 */
public class EngineFactoryBean
    implements FactoryBean<Object>, ApplicationContextAware, SmartLifecycle, DisposableBean {
  private ApplicationContext context;
  private String url;
  private String token;
  private String username;
  private String password;
  private String[] variablePackages = {};
  private String deploymentName = "SpringAutoDeployment";
  private Resource[] deploymentResources = {};
  private Bridge bridge;
  private volatile boolean isRunning;

  /** With commas between them, those of several nodes. */
  public void setUrl(String url) {
    this.url = url;
  }

  public void setToken(String token) {
    this.token = token;
  }

  public void setUsername(String username) {
    this.username = username;
  }

  public void setPassword(String password) {
    this.password = password;
  }

  /** The packages whose objects may be variables. */
  public void setVariablePackages(String[] packages) {
    variablePackages = packages.clone();
  }

  public void setDeploymentName(String name) {
    deploymentName = name;
  }

  public void setDeploymentResources(Resource[] resources) {
    deploymentResources = resources.clone();
  }

  public synchronized Bridge getBridge() {
    if (bridge == null) {
      if (url == null) {
        throw new IllegalStateException("the url of the Agendum server is not set");
      }
      String[] nodes = url.trim().split("\\s*,\\s*");
      Bridge.Builder builder =
          Bridge.to(nodes[0], Arrays.copyOfRange(nodes, 1, nodes.length))
              .classLoader(context.getClassLoader())
              .variablePackages(variablePackages)
              .beans(new ContextBeans())
              .engine(Services::engine);
      if (token != null) {
        builder.token(token);
      } else if (username != null) {
        builder.password(username, password);
      }
      context.getBeansOfType(BridgeCustomizer.class).values().forEach(it -> it.customize(builder));
      bridge = builder.build();
    }
    return bridge;
  }

  @Override
  public Object getObject() {
    return getBridge().engine();
  }

  @Override
  public Class<?> getObjectType() {
    return context == null ? null : Vendor.detect(context.getClassLoader()).type("ProcessEngine");
  }

  @Override
  public boolean isSingleton() {
    return true;
  }

  @Override
  public void setApplicationContext(ApplicationContext context) {
    this.context = context;
  }

  @Override
  public void start() {
    getBridge().start();
    Map<String, byte[]> files = new LinkedHashMap<>();
    for (Resource resource : deploymentResources) {
      try {
        files.put(nameOf(resource), FileCopyUtils.copyToByteArray(resource.getInputStream()));
      } catch (IOException unreadable) {
        throw new UncheckedIOException(unreadable);
      }
    }
    if (!files.isEmpty()) {
      Services.deployChanges(bridge, deploymentName, files);
    }
    isRunning = true;
  }

  /** The connection stays open until the end, for beans that use the engine as they stop. */
  @Override
  public void stop() {
    isRunning = false;
  }

  @Override
  public void stop(Runnable then) {
    stop();
    then.run();
  }

  @Override
  public boolean isRunning() {
    return isRunning;
  }

  @Override
  public boolean isAutoStartup() {
    return true;
  }

  /** Before the web server takes requests. */
  @Override
  public int getPhase() {
    return 0;
  }

  @Override
  public synchronized void destroy() {
    if (bridge != null) {
      bridge.close();
    }
  }

  /** As the vendors name it, so that a file which was imported is seen to be unchanged. */
  private static String nameOf(Resource resource) {
    if (resource instanceof ContextResource) {
      return ((ContextResource) resource).getPathWithinContext();
    }
    try {
      return resource.getFile().getAbsolutePath();
    } catch (IOException inAnArchive) {
      return resource.getFilename();
    }
  }

  private final class ContextBeans implements Beans {
    @Override
    public Collection<String> names() {
      List<String> names = new ArrayList<>();
      for (String name : BeanFactoryUtils.beanNamesIncludingAncestors(context)) {
        names.add(name);
        names.addAll(Arrays.asList(context.getAliases(name)));
      }
      return names;
    }

    @Override
    public Object get(String name) {
      return context.getBean(name);
    }
  }
}
