<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>agendum</groupId>
    <artifactId>agendum-java</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>agendum-spring-boot-starter</artifactId>
  <description>Puts an Agendum server in the place of a Spring application's embedded engine</description>

  <dependencies>
    <dependency>
      <groupId>agendum</groupId>
      <artifactId>agendum-services</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The last that runs on Java 8. The application brings its own, or only plain Spring. -->
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-autoconfigure</artifactId>
      <version>2.7.18</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
