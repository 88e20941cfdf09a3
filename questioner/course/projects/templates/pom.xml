<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>course</groupId>
  <artifactId>{{ name }}</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.release>{{ release }}</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
{% for each in dependencies %}
    <dependency>
      <groupId>{{ each.group }}</groupId>
      <artifactId>{{ each.artifact }}</artifactId>
      <version>{{ each.version }}</version>
{% if each.scope %}
      <scope>{{ each.scope }}</scope>
{% endif %}
{% if each.path %}
      <systemPath>${project.basedir}/{{ each.path }}</systemPath>
{% endif %}
    </dependency>
{% endfor %}
  </dependencies>

  <build>
    <plugins>
{% if kotlin %}
      <plugin>
        <groupId>org.jetbrains.kotlin</groupId>
        <artifactId>kotlin-maven-plugin</artifactId>
        <version>{{ kotlin }}</version>
        <configuration>
          <jvmTarget>{{ release }}</jvmTarget>
        </configuration>
        <executions>
{% for folder, phase, goal in [("main", "process-sources", "compile"), ("test", "process-test-sources", "test-compile")] %}
          <execution>
            <id>{{ goal }}</id>
            <phase>{{ phase }}</phase>
            <goals>
              <goal>{{ goal }}</goal>
            </goals>
            <configuration>
              <sourceDirs>
                <sourceDir>${project.basedir}/src/{{ folder }}/kotlin</sourceDir>
                <sourceDir>${project.basedir}/src/{{ folder }}/java</sourceDir>
              </sourceDirs>
            </configuration>
          </execution>
{% endfor %}
        </executions>
      </plugin>
{% endif %}
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.13.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
      </plugin>
    </plugins>
  </build>
</project>
