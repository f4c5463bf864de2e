package agendum.services;

import agendum.bridge.Vendor;

/** The engines whose services behave differently. Each is named as its dialect is. */
enum Flavour {
  ACTIVITI5,
  ACTIVITI,
  FLOWABLE,
  CAMUNDA7;

  static Flavour of(Vendor vendor) {
    switch (vendor.kind()) {
      case FLOWABLE:
        return FLOWABLE;
      case CAMUNDA:
        return CAMUNDA7;
      default:
        return vendor.find("impl.pvm.PvmActivity").isPresent() ? ACTIVITI5 : ACTIVITI;
    }
  }

  /** Whether an instance with one path is itself the execution that walks it. */
  boolean foldsExecutions() {
    return this == ACTIVITI5 || this == CAMUNDA7;
  }

  /** Whether a task that was completed has {@code completed} as its delete reason. */
  boolean namesCompletion() {
    return foldsExecutions();
  }
}
