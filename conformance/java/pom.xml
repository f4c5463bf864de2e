<?xml version="1.0" encoding="UTF-8"?>
<!-- Only gives the application its class path. `run` sets these properties for each engine, and compiles it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>agendum.conformance</groupId>
  <artifactId>office</artifactId>
  <version>1</version>

  <properties>
    <boot.version>3.5.4</boot.version>
    <groovy.group>org.apache.groovy</groovy.group>
    <starter.group>org.flowable</starter.group>
    <starter.artifact>flowable-spring-boot-starter-process</starter.artifact>
    <starter.version>7.2.0</starter.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-dependencies</artifactId>
        <version>${boot.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>${starter.group}</groupId>
      <artifactId>${starter.artifact}</artifactId>
      <version>${starter.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
    </dependency>
    <dependency>
      <groupId>${groovy.group}</groupId>
      <artifactId>groovy-jsr223</artifactId>
    </dependency>
  </dependencies>

  <build>
    <!-- For the formatter. -->
    <sourceDirectory>office</sourceDirectory>
    <testSourceDirectory>vendors</testSourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
      </plugin>
      <plugin>
        <groupId>com.spotify.fmt</groupId>
        <artifactId>fmt-maven-plugin</artifactId>
        <version>2.29</version>
      </plugin>
    </plugins>
  </build>
</project>
