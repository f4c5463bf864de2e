package office;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;

/** An office's workflow application. Each line of its input names a chapter to tell. */
@SpringBootApplication
public class Application {
  public static void main(String[] arguments) throws Exception {
    BufferedReader chapters = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try (ConfigurableApplicationContext context =
        SpringApplication.run(Application.class, arguments)) {
      Transcript.end();
      for (String name; (name = chapters.readLine()) != null; ) {
        tell(context, name);
      }
    }
  }

  private static void tell(ApplicationContext context, String name) {
    try {
      Class<?> chapter = Class.forName("office.chapters." + name);
      ((Runnable) context.getAutowireCapableBeanFactory().createBean(chapter)).run();
    } catch (Exception | LinkageError failure) {
      failure.printStackTrace();
      Transcript.say("FAILED", failure);
    }
    Transcript.end();
  }
}
