package agendum.spring;

import agendum.bridge.Vendor;
import agendum.services.Services;
import org.springframework.beans.factory.BeanClassLoaderAware;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.type.AnnotationMetadata;

/** Makes each of the engine's services a bean. */
class ServiceBeans implements ImportBeanDefinitionRegistrar, BeanClassLoaderAware {
  private ClassLoader loader;

  @Override
  public void setBeanClassLoader(ClassLoader loader) {
    this.loader = loader;
  }

  @Override
  public void registerBeanDefinitions(AnnotationMetadata importer, BeanDefinitionRegistry beans) {
    Services.getters(Vendor.detect(loader))
        .forEach(
            (name, getter) -> {
              RootBeanDefinition service = new RootBeanDefinition();
              service.setTargetType(getter.getReturnType());
              service.setFactoryBeanName("processEngine");
              service.setFactoryMethodName(getter.getName());
              // The vendors use both names, and an application may have a `taskService` of its own.
              beans.registerBeanDefinition(name + "Bean", service);
              if (!beans.isBeanNameInUse(name)) {
                beans.registerAlias(name + "Bean", name);
              }
            });
  }
}
