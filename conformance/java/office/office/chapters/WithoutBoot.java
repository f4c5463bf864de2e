package office.chapters;

import static office.Transcript.say;

import agendum.bridge.Beans;
import agendum.bridge.Bridge;
import agendum.services.Services;
import org.flowable.engine.ProcessEngine;
import org.flowable.engine.RuntimeService;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.support.GenericXmlApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;

/** The two other ways to set the services up, each with a bean of its own. */
public class WithoutBoot extends Chapter {
  private static final String HELLO =
      "<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL' targetNamespace='office'"
          + " xmlns:v='http://flowable.org/bpmn'><process id='hello' isExecutable='true'>"
          + "<startEvent id='start'/><sequenceFlow id='a' sourceRef='start' targetRef='greet'/>"
          + "<serviceTask id='greet' v:expression='${greeting.concat(who)}' v:resultVariable='said'/>"
          + "<sequenceFlow id='b' sourceRef='greet' targetRef='wait'/><receiveTask id='wait'/>"
          + "</process></definitions>";

  @Autowired private ConfigurableEnvironment settings;

  @Override
  public void run() {
    repository.createDeployment().addString("hello.bpmn", HELLO).deploy();
    try (GenericXmlApplicationContext plain = new GenericXmlApplicationContext()) {
      plain.setEnvironment(settings);
      plain.load("plain.xml");
      plain.refresh();
      say("plain Spring", greet(plain.getBean(RuntimeService.class)));
    }
    try (Bridge bridge =
        Bridge.to(settings.getProperty("agendum.url"))
            .password(
                settings.getProperty("agendum.username"), settings.getProperty("agendum.password"))
            .beans(Beans.of(variables("greeting", "Hello, ")))
            .engine(Services::engine)
            .build()
            .start()) {
      say("no Spring", greet(((ProcessEngine) bridge.engine()).getRuntimeService()));
    }
  }

  private static Object greet(RuntimeService runtime) {
    return runtime.getVariable(
        runtime.startProcessInstanceByKey("hello", variables("who", "mei")).getId(), "said");
  }
}
