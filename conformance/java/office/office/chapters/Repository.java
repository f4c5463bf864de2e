package office.chapters;

import static java.nio.charset.StandardCharsets.UTF_8;
import static office.Transcript.refusal;
import static office.Transcript.say;

import java.io.InputStream;
import java.util.Scanner;
import office.Vendor;
import org.flowable.engine.repository.Deployment;
import org.flowable.engine.repository.ProcessDefinition;

/** RepositoryService, and the files that were deployed from the class path. */
public class Repository extends Chapter {
  @Override
  public void run() {
    say(
        "deployed at the start",
        each(repository.createDeploymentQuery().list(), Deployment::getName));
    ProcessDefinition first =
        repository.createProcessDefinitionQuery().processDefinitionKey("leave").singleResult();
    String file = text(repository.getProcessModel(first.getId()));
    say("model", Vendor.nameInModel(engine, first.getId(), "review"));

    Deployment second = deploy(file);
    say("deployed again", second.getName(), second.getId().equals(deploy(file).getId()));
    say("files", repository.getDeploymentResourceNames(second.getId()));
    say(
        "same file",
        file.equals(text(repository.getResourceAsStream(second.getId(), "请假 v2.bpmn"))));
    say(
        "definitions",
        each(
            repository
                .createProcessDefinitionQuery()
                .orderByProcessDefinitionKey()
                .asc()
                .orderByProcessDefinitionVersion()
                .desc()
                .list(),
            it -> it.getKey() + " " + it.getVersion() + " " + it.getName()));
    say("latest", repository.createProcessDefinitionQuery().latestVersion().count());
    refusal(
        "two for one",
        () ->
            repository.createProcessDefinitionQuery().processDefinitionKey("leave").singleResult());

    repository.suspendProcessDefinitionById(first.getId());
    say(
        "suspended",
        each(
            repository.createProcessDefinitionQuery().suspended().list(),
            ProcessDefinition::getKey));
    refusal("start while suspended", () -> runtime.startProcessInstanceById(first.getId()));
    repository.activateProcessDefinitionById(first.getId());

    runtime.startProcessInstanceByKey("leave");
    repository.deleteDeployment(second.getId(), true);
    say(
        "after deleting",
        repository.createProcessDefinitionQuery().count(),
        runtime.createProcessInstanceQuery().count());
    refusal("unknown definition", () -> repository.getProcessDefinition("nothing:1:999999"));
    refusal("unknown key", () -> runtime.startProcessInstanceByKey("nothing"));
  }

  private Deployment deploy(String file) {
    return repository
        .createDeployment()
        .name("again")
        .enableDuplicateFiltering()
        .addString("请假 v2.bpmn", file)
        .deploy();
  }

  private static String text(InputStream in) {
    return new Scanner(in, UTF_8.name()).useDelimiter("\\A").next();
  }
}
