package agendum.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An {@code agendum serve} of a test's own. */
final class Server implements AutoCloseable {
  private static final String BINARY =
      System.getProperty("agendum.binary", "../../target/debug/agendum");
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  final String url;
  private final Process process;

  Server(Path folder, String... options) {
    List<String> arguments = new ArrayList<>(List.of("serve"));
    arguments.addAll(List.of(options));
    if (!arguments.contains("--listen")) {
      arguments.addAll(List.of("--listen", "127.0.0.1:0"));
    }
    process = launch(folder, arguments);
    String line = process.inputReader().lines().findFirst().orElseThrow();
    url = line.substring(line.indexOf("http"));
  }

  /** Runs another command on the same database, and returns what it prints. */
  static String run(Path folder, String... arguments) throws IOException {
    return new String(launch(folder, List.of(arguments)).getInputStream().readAllBytes(), UTF_8);
  }

  private static Process launch(Path folder, List<String> arguments) {
    List<String> command = new ArrayList<>(List.of(Path.of(BINARY).toAbsolutePath().toString()));
    command.addAll(arguments);
    try {
      return new ProcessBuilder(command)
          .directory(folder.toFile())
          .redirectError(ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
          .start();
    } catch (IOException unusable) {
      throw new UncheckedIOException(unusable);
    }
  }

  /** As any other client would. */
  HttpResponse<String> post(String path, Object body) {
    var request =
        HttpRequest.newBuilder(URI.create(url + "/api/v1" + path))
            .POST(HttpRequest.BodyPublishers.ofString(Json.print(body)));
    return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
  }

  void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
