package agendum.bridge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;

class AccessTest extends Rig {
  private static final char[] PASSWORD = "changeit".toCharArray();

  @Override
  String[] options() {
    return new String[0];
  }

  private Bridge.Builder as(String account, String tenant, String... roles) throws IOException {
    var set = new ArrayList<>(List.of("account", "set", account, "--tenant", tenant));
    List.of(roles).forEach(role -> set.addAll(List.of("--role", role)));
    Server.run(folder, set.toArray(String[]::new));
    return application().token(Server.run(folder, "account", "token", account).trim());
  }

  @Test
  void onlyAServiceOrAnAdminMayConnect() throws IOException {
    var stranger = assertThrows(ApiException.class, build(application().token("wrong"))::start);
    assertTrue(stranger.getMessage().contains("401"), stranger.getMessage());
    Bridge others = build(as("mei", "*", "user", "worker", "deployer"));
    var refused = assertThrows(ApiException.class, others::start);
    assertTrue(refused.getMessage().contains("403; the account needs"), refused.getMessage());
  }

  @Test
  void aWrongPasswordIsTriedOnce() {
    var wrong = application().password("admin", "not-the-password");
    for (int start = 0; start < 9; start++) {
      var refused = assertThrows(ApiException.class, build(wrong)::start);
      assertTrue(refused.getMessage().contains("401; give the token"), refused.getMessage());
    }
  }

  @Test
  void anApplicationServesOnlyItsTenant() throws IOException {
    String note = step("note", execution -> execution.setVariable("tenant", bridge.tenant()));
    build(as("acme", "acme", "service", "deployer")).start();
    deploy("p", note, WAIT);
    assertEquals("acme", variables(start("p")).get("tenant"));

    build(as("rival", "other", "service", "deployer"));
    deploy("p", note, WAIT);
    assertEquals("unbound", assertThrows(ApiException.class, () -> start("p")).code());
    assertEquals(List.of(), list("/applications"));
  }

  @Test
  void aConnectionEndsWithItsAccount() throws IOException {
    build(as("erp", "*", "service")).start();
    Server.run(folder, "account", "remove", "erp");
    Runnable useIt = () -> get("/events?wait_seconds=30");
    assertThrows(ApiException.class, useIt::run);
    assertTrue(assertThrows(ApiException.class, useIt::run).getMessage().contains("401"));
  }

  @Test
  void tlsTakesOnlyATrustedCertificateForTheHost() throws Exception {
    SSLContext trust = makeCertificate();
    server.close();
    Files.writeString(
        folder.resolve("c.toml"), "server.tls = { certificate = 'chain.pem', key = 'key.pem' }");
    server = new Server(folder, "--config", "c.toml");
    var trusting = as("erp", "*", "service");
    build(trusting.tls(trust)).start();
    assertEquals(1, list("/applications").get(0).get("connections"));

    var misnamed = Bridge.to(server.url.replace("127.0.0.1", "localhost")).tls(trust);
    for (var builder : List.of(application(), misnamed)) {
      Bridge wary = build(builder);
      var refused = assertThrows(ApiException.class, wary::start);
      assertTrue(
          refused.getMessage().matches("(?s).*(PKIX|localhost found).*"), refused.getMessage());
    }
  }

  private SSLContext makeCertificate() throws Exception {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    var command = new ArrayList<>(List.of(keytool, "-keystore", "keys.p12"));
    String rest =
        "-genkeypair -keyalg RSA -dname CN=test -ext san=ip:127.0.0.1 -storepass changeit";
    command.addAll(List.of(rest.split(" ")));
    new ProcessBuilder(command).directory(folder.toFile()).start().waitFor();
    KeyStore keys = KeyStore.getInstance(folder.resolve("keys.p12").toFile(), PASSWORD);
    writePem("chain.pem", "CERTIFICATE", keys.getCertificate("mykey").getEncoded());
    writePem("key.pem", "PRIVATE KEY", keys.getKey("mykey", PASSWORD).getEncoded());
    var trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(keys);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }

  private void writePem(String file, String kind, byte[] bytes) throws IOException {
    String text = Base64.getMimeEncoder().encodeToString(bytes);
    Files.writeString(
        folder.resolve(file), "-----BEGIN %s-----\n%s\n-----END %1$s-----\n".formatted(kind, text));
  }
}
