"""The engines that the application is built for."""

from dataclasses import dataclass, field

BOOT_2 = {"boot.version": "2.7.18", "groovy.group": "org.codehaus.groovy"}


@dataclass(frozen=True)
class Engine:
    """A release of an engine, with the Spring Boot that goes with it."""

    name: str
    dialect: str
    # Its folder under `vendors`.
    vendor: str
    namespace: str
    # Stands for Flowable's packages, in which the application is written.
    package: str | None = None
    maven: dict[str, str] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)
    # Of the filters and getters that the application tries.
    unsupported: int = field(kw_only=True)

    @property
    def is_on_java_8(self) -> bool:
        return "boot.version" in self.maven


def starter(group: str, artifact: str, version: str) -> dict[str, str]:
    return {"starter.group": group, "starter.artifact": artifact, "starter.version": version}


ENGINES = [
    Engine("flowable", "flowable", "flowable", "http://flowable.org/bpmn", unsupported=242),
    Engine(
        "activiti5",
        "activiti5",
        "activiti",
        "http://activiti.org/bpmn",
        "org.activiti.engine",
        BOOT_2 | starter("org.activiti", "activiti-spring-boot-starter-basic", "5.22.0"),
        # This starter is older than Spring Boot 2.
        {"spring.autoconfigure.exclude": "org.activiti.spring.boot.SecurityAutoConfiguration"},
        unsupported=57,
    ),
    Engine(
        "camunda7",
        "camunda7",
        "camunda",
        "http://camunda.org/schema/1.0/bpmn",
        "org.camunda.bpm.engine",
        starter("org.camunda.bpm.springboot", "camunda-bpm-spring-boot-starter", "7.24.0"),
        unsupported=179,
    ),
    Engine(
        "flowable6",
        "flowable",
        "flowable",
        "http://flowable.org/bpmn",
        maven=BOOT_2 | {"starter.version": "6.8.1"},
        unsupported=171,
    ),
]
