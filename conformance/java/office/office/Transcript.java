package office;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.springframework.core.NestedExceptionUtils;

/** What the application saw, which must not depend on the engine. */
public final class Transcript {
  private Transcript() {}

  public static void say(String what, Object... seen) {
    String values = Arrays.stream(seen).map(String::valueOf).collect(Collectors.joining(", "));
    write("| " + what + ": " + values.replace('\n', ' '));
  }

  /** Says which exception an action throws. */
  public static void refusal(String what, Runnable action) {
    try {
      action.run();
      say(what, "succeeds");
    } catch (RuntimeException thrown) {
      say(what, thrown.getClass().getSimpleName());
      if (NestedExceptionUtils.getRootCause(thrown) instanceof Booking.Undecided) {
        say("its cause", "Undecided");
      }
    }
  }

  static void end() {
    write("|.");
  }

  private static void write(String line) {
    byte[] bytes = (line + "\n").getBytes(UTF_8);
    System.out.write(bytes, 0, bytes.length);
    System.out.flush();
  }
}
