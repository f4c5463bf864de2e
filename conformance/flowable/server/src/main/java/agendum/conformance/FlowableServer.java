package agendum.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.uuid.Generators;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Base64;
import org.flowable.common.engine.impl.cfg.IdGenerator;
import org.flowable.common.engine.impl.identity.Authentication;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Flowable's REST API as its Spring Boot starter serves it. Arguments are Spring properties. */
@SpringBootApplication
public class FlowableServer {
  private static final String BASIC = "Basic ";

  public static void main(String[] arguments) {
    SpringApplication.run(FlowableServer.class, arguments);
  }

  /** Makes the caller the acting user, as Flowable's REST application does. It checks nothing. */
  @Bean
  Filter actingUser() {
    return (request, response, chain) -> {
      Authentication.setAuthenticatedUserId(
          nameIn(((HttpServletRequest) request).getHeader("Authorization")));
      chain.doFilter(request, response);
    };
  }

  /** Ids that rise, so that new rows lie together in each index. */
  @Bean
  IdGenerator uuidV7() {
    var generator = Generators.timeBasedEpochGenerator();
    return () -> generator.generate().toString();
  }

  private static String nameIn(String authorization) {
    if (authorization == null || !authorization.startsWith(BASIC)) {
      return null;
    }
    byte[] credentials = Base64.getDecoder().decode(authorization.substring(BASIC.length()));
    return new String(credentials, UTF_8).split(":", 2)[0];
  }
}
