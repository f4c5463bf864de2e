package agendum.bridge;

import java.util.Objects;

/** A thread's user and tenant. They are kept where the vendor's own code looks, if it does. */
final class Identity {
  private final ThreadLocal<String> user = new ThreadLocal<>();
  private final ThreadLocal<String> tenant = new ThreadLocal<>();
  private final Class<?> authentication;
  private final Class<?> currentTenant;

  Identity(Vendor vendor) {
    // Camunda's class of this name is a value, which its identity service keeps.
    boolean isStatic = vendor.kind() != Vendor.Kind.CAMUNDA;
    authentication =
        vendor.find("impl.identity.Authentication").filter(it -> isStatic).orElse(null);
    currentTenant = vendor.find("impl.tenant.CurrentTenant").orElse(null);
  }

  String user() {
    return authentication == null
        ? user.get()
        : (String) Reflection.call(authentication, "getAuthenticatedUserId");
  }

  void setUser(String id) {
    if (authentication == null) {
      user.set(id);
    } else if (!Objects.equals(id, user())) {
      Reflection.call(authentication, "setAuthenticatedUserId", id);
    }
  }

  String tenant() {
    return tenant.get();
  }

  void setTenant(String id) {
    if (currentTenant != null && !Objects.equals(id, tenant())) {
      Object context = Reflection.call(currentTenant, "getTenantContext");
      if (id == null) {
        Reflection.call(context, "clearTenantId");
      } else {
        Reflection.call(context, "setTenantId", id);
      }
    }
    tenant.set(id);
  }
}
