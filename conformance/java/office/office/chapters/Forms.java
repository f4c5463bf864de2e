package office.chapters;

import static office.Transcript.refusal;
import static office.Transcript.say;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import office.Vendor;

/** FormService. */
public class Forms extends Chapter {
  @Override
  public void run() {
    String definition =
        repository
            .createProcessDefinitionQuery()
            .processDefinitionKey("leave")
            .singleResult()
            .getId();
    say("keys", forms.getStartFormKey(definition), forms.getTaskFormKey(definition, "review"));
    say("start form", Vendor.fields(forms.getStartFormData(definition)));
    Map<String, String> typed = new HashMap<>();
    typed.put("days", "2");
    typed.put("kind", "sick");
    String instance = forms.submitStartFormData(definition, "L-2", typed).getId();
    say("submitted", typed(runtime.getVariables(instance)));

    String task = task("L-2", "review").getId();
    say(
        "task form",
        Vendor.fields(forms.getTaskFormData(task)),
        forms.getTaskFormData(task).getTask().getName());
    refusal(
        "a required field is missing",
        () -> forms.submitTaskFormData(task, Collections.emptyMap()));
    forms.submitTaskFormData(task, Collections.singletonMap("granted", "true"));
    sayWhere("L-2");
    sayPast("L-2");
  }
}
