<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>agendum.bench</groupId>
    <artifactId>peers</artifactId>
    <version>1</version>
  </parent>
  <artifactId>bridge</artifactId>

  <dependencies>
    <!-- For the driver, and for the interfaces that the delegates implement. -->
    <dependency>
      <groupId>agendum.bench</groupId>
      <artifactId>flowable</artifactId>
      <version>1</version>
    </dependency>
    <dependency>
      <groupId>agendum</groupId>
      <artifactId>agendum-bridge</artifactId>
      <version>0.1.0</version>
    </dependency>
  </dependencies>
</project>
