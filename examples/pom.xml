<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.successor</groupId>
    <artifactId>successor-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../parent</relativePath>
  </parent>

  <artifactId>successor-examples</artifactId>
  <description>Small host programs</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
    <!-- By now the build has no other module to give the second core. -->
    <forkCount>2</forkCount>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.successor</groupId>
      <artifactId>successor-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.successor</groupId>
      <artifactId>successor-docker</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.successor</groupId>
      <artifactId>successor-kubernetes</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.successor</groupId>
      <artifactId>successor-macos</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.successor</groupId>
      <artifactId>successor-provider-responses</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.successor</groupId>
      <artifactId>successor-jobs</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.successor</groupId>
      <artifactId>successor-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.successor</groupId>
      <artifactId>successor-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2-mvstore</artifactId>
      <version>2.5.252</version>
    </dependency>
    <dependency>
      <groupId>dev.successor</groupId>
      <artifactId>successor-junit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
