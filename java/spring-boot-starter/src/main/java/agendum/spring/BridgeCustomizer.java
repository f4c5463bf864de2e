package agendum.spring;

import agendum.bridge.Bridge;

/** A bean of this type sets up the bridge further, as by binding listeners to every process. */
public interface BridgeCustomizer {
  void customize(Bridge.Builder bridge);
}
