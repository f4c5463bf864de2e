<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>agendum</groupId>
    <artifactId>agendum-java</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>agendum-services</artifactId>
  <description>The services of Activiti, Flowable and Camunda 7, answered by an Agendum server</description>

  <dependencies>
    <dependency>
      <groupId>agendum</groupId>
      <artifactId>agendum-bridge</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
