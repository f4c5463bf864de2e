<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>agendum</groupId>
    <artifactId>agendum-java</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>agendum-bridge</artifactId>
  <description>Runs an application's delegates, listeners, beans and scripts for an Agendum server</description>

  <dependencies>
    <dependency>
      <groupId>org.java-websocket</groupId>
      <artifactId>Java-WebSocket</artifactId>
      <version>1.6.0</version>
    </dependency>
    <!-- Not Jackson: the vendors bring versions of it that do not go together. -->
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.13.1</version>
    </dependency>
  </dependencies>
</project>
