package agendum.services;

import agendum.bridge.ApiException;
import agendum.bridge.Vendor;
import java.util.Map;

/** Makes the exceptions that the application's code already catches. */
final class Failures {
  private final Vendor vendor;

  Failures(Vendor vendor) {
    this.vendor = vendor;
  }

  /** The server's refusal goes along as a suppressed exception, with its status and code. */
  RuntimeException of(ApiException refusal) {
    RuntimeException failure = choose(refusal, message(refusal));
    failure.addSuppressed(refusal);
    return failure;
  }

  RuntimeException general(String message) {
    return vendor.exception(message, null);
  }

  RuntimeException notFound(String message) {
    return named("ObjectNotFoundException", "exception.NullValueException", message);
  }

  /** Camunda has another class for this than for whatever else is missing. */
  RuntimeException noDefinition(String id) {
    return named(
        "ObjectNotFoundException",
        "exception.NotFoundException",
        "there is no process definition `" + id + "`");
  }

  RuntimeException illegalArgument(String message) {
    return named("IllegalArgumentException", "BadUserRequestException", message);
  }

  RuntimeException alreadyClaimed(String task, String holder) {
    return named("TaskAlreadyClaimedException", "TaskAlreadyClaimedException", task, holder);
  }

  /** Only Camunda has a class for a message that found no receiver, or several. */
  RuntimeException uncorrelated(ApiException refusal) {
    return make("MismatchingMessageCorrelationException", message(refusal));
  }

  private RuntimeException choose(ApiException refusal, String message) {
    boolean isCamunda = vendor.kind() == Vendor.Kind.CAMUNDA;
    if (isCamunda && "suspended".equals(refusal.code())) {
      return make("SuspendedEntityInteractionException", message);
    }
    if ("invalid-deployment".equals(refusal.code())) {
      return general(message + diagnostics(refusal.problem()));
    }
    if (refusal.status() == 404) {
      return notFound(message);
    }
    boolean isMalformed = refusal.status() == 400 && !"invalid-form".equals(refusal.code());
    return isMalformed ? illegalArgument(message) : general(message);
  }

  /** Each protocol has its own field for it. */
  private static String message(ApiException refusal) {
    Map<String, Object> said = refusal.problem();
    return String.valueOf(
        said.getOrDefault("detail", said.getOrDefault("exception", said.get("message"))));
  }

  private static String diagnostics(Map<String, Object> problem) {
    StringBuilder lines = new StringBuilder();
    for (Map<String, Object> it : Client.maps(problem.get("diagnostics"))) {
      lines.append(String.format("%n%s:%s: %s", it.get("file"), it.get("line"), it.get("message")));
    }
    return lines.toString();
  }

  private RuntimeException named(String afterVendorName, String inCamunda, Object... arguments) {
    switch (vendor.kind()) {
      case FLOWABLE:
        return make("Flowable" + afterVendorName, arguments);
      case ACTIVITI:
        return make("Activiti" + afterVendorName, arguments);
      default:
        return make(inCamunda, arguments);
    }
  }

  private RuntimeException make(String type, Object... arguments) {
    return (RuntimeException) Reflection.make(vendor.type(type), arguments);
  }
}
