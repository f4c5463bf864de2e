<?xml version="1.0" encoding="UTF-8"?>
<beans xmlns="http://www.springframework.org/schema/beans" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
       xsi:schemaLocation="http://www.springframework.org/schema/beans http://www.springframework.org/schema/beans/spring-beans.xsd">
  <bean class="org.springframework.context.support.PropertySourcesPlaceholderConfigurer"/>
  <bean id="processEngine" class="agendum.spring.EngineFactoryBean">
    <property name="url" value="${agendum.url}"/>
    <property name="username" value="${agendum.username}"/>
    <property name="password" value="${agendum.password}"/>
  </bean>
  <bean id="runtimeService" factory-bean="processEngine" factory-method="getRuntimeService"/>
  <bean id="greeting" class="java.lang.String">
    <constructor-arg type="java.lang.String" value="你好, "/>
  </bean>
</beans>
